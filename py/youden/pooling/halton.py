"""Quasi-random points, which estimate an integral far more precisely than random ones."""

import numpy as np

from youden.pooling.likelihood import Floats


class Halton:
    """Points that fill the unit cube evenly, with their digits scrambled."""

    def __init__(self, seed: int, dimensions: int) -> None:
        rng, self._taken = np.random.default_rng(seed), 0
        self._tables: list[tuple[Floats, Floats]] = []
        for base in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29)[:dimensions]:
            # Each of two tables holds half of the digits, so a point costs two look-ups.
            halves = []
            for _ in range(2):
                table = np.zeros(1)
                while len(table) < 1000:
                    table = (table + rng.permutation(base)[:, None] / (base * len(table))).ravel()
                halves.append(table)
            low, high = halves
            self._tables.append((low, (high + 0.5 / len(high)) / len(low)))

    def take(self, count: int) -> Floats:
        """Give the next points, one in each column."""
        n = np.arange(self._taken, self._taken + count)
        self._taken += count
        return np.array([low[n % len(low)] + high[n // len(low)] for low, high in self._tables])
