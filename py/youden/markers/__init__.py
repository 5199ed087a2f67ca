"""Statistics of a continuous marker, on NumPy."""
