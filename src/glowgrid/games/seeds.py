"""Seeds, and the indices of a seed's games."""

import os

from glowgrid._core.native import whole_number

MAX_INDEX = 2**64 - 1


def seed_or_fresh(seed: int | None) -> int:
    """A fresh seed has 48 bits, so that it survives readers of JSON that only have doubles."""
    if seed is None:
        return int.from_bytes(os.urandom(6))
    return whole_number(seed, "seed", 0, MAX_INDEX)
