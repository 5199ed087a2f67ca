"""Seeded simulations, on NumPy."""
