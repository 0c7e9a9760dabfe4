"""What Gymnasium's single and vector environments agree on: the seat, the seed and the deals."""

import numpy as np

from glowgrid._core.arguments import whole_number
from glowgrid._core.errors import BadArgument, shown

MOST_DEALS = 1000
"""A race that the opponents finish before the learner's first turn is dealt again, this often."""


def fixed_seat(seat: int | str, players: int) -> int | None:
    """None if the seat rotates."""
    if not isinstance(seat, str):
        return whole_number(seat, "seat", 0, players - 1)
    if seat != "rotate":
        raise BadArgument(f"seat must be 0 to {players - 1} or 'rotate', not {shown(seat)}")
    return None


def drawn_seed(generator: np.random.Generator) -> int:
    """For a first reset with no seed. A user may have set the environment's `np_random`."""
    return int(generator.integers(2**48))


def never_gets_a_turn() -> ValueError:
    return ValueError(
        f"{MOST_DEALS:,} races in a row ended before the learner's first turn; "
        "raise idle_limit or shade, or give it seat=0"
    )
