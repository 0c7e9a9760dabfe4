"""Elo ratings from the scores of pairs, by the Bradley-Terry model."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_ELO = 400 / math.log(10)


class Meeting(NamedTuple):
    first: int
    second: int
    games: int
    score: float
    """The first one's share of the games."""
    error: float


def rate(bots: int, meetings: Sequence[Meeting]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The likeliest ratings and their standard errors.

    Each pair also gets one tied game, or a bot that always wins would have no finite rating. Zero
    is the mean, weighted by how well each rating is known, so that such a bot blurs no other.
    """
    sides = np.zeros((len(meetings), bots))
    for row, meeting in zip(sides, meetings, strict=True):
        row[[meeting.first, meeting.second]] = 1, -1
    played, shares, errors = np.array([meeting[2:] for meeting in meetings]).reshape(-1, 3).T
    games, scored = played + 1, played * shares + 0.5
    strengths = np.zeros(bots)
    for _ in range(200):
        expected = 1 / (1 + np.exp(-sides @ strengths))
        information = sides.T * (games * expected * (1 - expected)) @ sides
        spread = np.linalg.pinv(information, rcond=1e-13)
        step = spread @ sides.T @ (scored - games * expected)
        strengths += step / max(1.0, np.abs(step).max())  # a whole Newton step can overshoot
        if np.abs(step).max() < 1e-9:
            break
    centring = np.eye(bots) - information.diagonal() / (information.trace() or 1)
    # The scores' own errors carry through, because ties and shared set-ups are no coin flips.
    variances = (centring @ spread @ sides.T) ** 2 @ (games * errors) ** 2
    return _ELO * centring @ strengths, _ELO * np.sqrt(variances)
