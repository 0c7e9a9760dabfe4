"""Fuzz targets. Each Python one has `seeds()`, `mutate(data, rng)` and `check(data)`.

`check` raises if glowgrid mishandles the input, and otherwise says whether it was accepted.
"""
