"""Statistics of 2×2 tables, on the standard library alone."""
