"""Confidence intervals."""

import math

_Z_95 = 1.959963984540054


def wilson(count: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a share, which stays sound near 0 and 1."""
    if not trials:
        return 0.0, 1.0
    middle = count + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(count * (trials - count) / trials + _Z_95**2 / 4)
    total = trials + _Z_95**2
    low = (middle - spread) / total if count else 0.0
    high = (middle + spread) / total if count < trials else 1.0
    return low, high
