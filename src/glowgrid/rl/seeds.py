"""An environment's random state is one number: the seed of its next set-up or bot's move.

So it pickles as it is, and a slot of a vector environment can follow a single one exactly.
"""

from glowgrid._core.arguments import whole_number
from glowgrid._core.batch_seats import SEED_STRIDE

_MODULUS = 2**64


def first_seed(seed: object) -> int:
    """Gymnasium's seeds have no upper limit."""
    if isinstance(seed, int) and seed >= _MODULUS:
        seed %= _MODULUS
    return whole_number(seed, "seed", 0, _MODULUS - 1)


def seed_after(seed: int) -> int:
    return (seed + SEED_STRIDE) % _MODULUS
