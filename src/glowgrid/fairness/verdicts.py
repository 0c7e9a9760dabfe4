"""What a judge's figures come to, in words. Each claim is read off the intervals that are shown."""

from typing import TYPE_CHECKING

import numpy as np

from glowgrid.description import DESCRIPTIONS
from glowgrid.fairness.solver import outcome
from glowgrid.runs import Standing
from glowgrid.runs.comparisons import best_first, limit_of, score_of
from glowgrid.text import counted, listed

if TYPE_CHECKING:
    from glowgrid.fairness.results import Balance

NEARLY_EVEN = 0.02
MOST_TIES = 1 / 3

_LEAST_GAMES = 30
_NEARLY_ALL = 0.9
_FAR_BEHIND = 2 / 3  # of an even share
_VAGUE = 0.2  # an interval that reaches further than this part of an even share shows little


def with_interval(standing: Standing) -> str:
    low, high = standing.score_interval
    return f"{standing.score:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def verdict(found: "Balance") -> str:
    limit = limit_of(found.start.ends).name
    if found.games < _LEAST_GAMES:
        return _scores(found)
    if _winnerless(found) == 1:
        return f"Nobody can win: all {_games(found)} ran into the {limit}."
    sentences = [_scores(found), _far_behind(found)]
    if _winnerless(found) >= _NEARLY_ALL:
        sentences.insert(
            0, f"Hardly anybody wins: {found.undecided:.1%} of games reach the {limit}."
        )
    elif _drawn(found) >= _NEARLY_ALL:
        sentences.insert(0, f"Nearly every game is {_drawn_words(found)} ({_drawn(found):.1%}).")
    return " ".join(filter(None, sentences))


def across_skill(found: "Balance") -> str:
    """Whether the second judge, if there is one, bears the verdict out."""
    if (other := found.second_opinion) is None:
        return ""
    pairs = zip(found.by_seat, other.by_seat, strict=True)
    if not (_is_known(found) and _is_known(other)):
        finding = "Whether it depends on skill is not known."
    elif _leanings(found) == _leanings(other):
        finding = "That holds at another level of skill."
    elif any(_are_apart(*pair) for pair in pairs):
        finding = "That depends on skill."
    else:
        finding = "It is much the same at another level of skill."
    return f"{finding} {verdict(other)}"


def notes(found: "Balance") -> list[str]:
    own = list(dict.fromkeys(note for level in found.levels for note in level.notes))
    return own + ["It was stopped early, so some figures are rough."] * found.interrupted


def skill_in_words(found: "Balance") -> str:
    if found.skill is None:
        return ""
    rivals = "a copy that slips" if len(found.by_seat) == 2 else "copies that slip"
    return (
        f"Skill: {found.skill.name} scores {with_interval(found.skill)} against {rivals} on one "
        f"move in ten. Luck alone would give {100 / len(found.by_seat):.3g}%."
    )


def shortfalls(found: "Balance") -> list[str]:
    """What keeps a board from being even and seldom tied, as clauses."""
    clauses = []
    if found.best_play and found.best_play.lead:
        lead = found.best_play.lead
        clauses.append(f"{outcome((lead, lead))} with best play")
    for level in found.levels:
        furthest = max(level.by_seat, key=lambda seat: abs(seat.score - _even(level)))
        edge, reach = abs(furthest.score - _even(level)), _reach(level)
        if reach > 2 * NEARLY_EVEN and edge <= NEARLY_EVEN + reach:
            clauses.append(f"too little is known after {_games(level)}")
        elif edge > NEARLY_EVEN:
            clauses.append(f"{furthest.name} scores {furthest.score:.1%} with {level.bots}")
        if level.games >= _LEAST_GAMES and _drawn(level) > MOST_TIES:
            share = f"{_drawn(level):.1%} of the games of {level.bots}"
            clauses.append(f"{share} are {_drawn_words(level)}")
    if found.second_opinion is None:
        clauses.append("only one judge has played")
    return clauses


def _scores(found: "Balance") -> str:
    share = f"an even {100 * _even(found):.3g}%"
    ahead, behind = _off_even(found, 1), _off_even(found, -1)
    if not _is_known(found):
        return f"Who is favoured is not known after {_games(found)}."
    if not (ahead or behind):
        ends = np.abs(np.subtract(found.intervals, _even(found)))
        reach = f"{np.ceil(1000 * ends.max()) / 10:.1f} points of {share}"
        return f"Nobody is measurably favoured: all score within {reach} {_in_games(found)}."
    seats = ahead or behind
    # Among several seats, one interval often misses by chance. The gap allows for that.
    is_sure = len(found.by_seat) == 2 or not found.gap_interval or found.gap_interval[0] > 0
    is_slight = all(abs(seat.score - _even(found)) <= NEARLY_EVEN for seat in seats)
    who = f"{_names(seats)} {_is(seats) if is_sure else 'may be'}{' slightly' * is_slight}"
    finding = f"{who.capitalize()} favoured" if ahead else f"Nobody leads, but {who} behind"
    scores = listed([with_interval(seat) for seat in seats])
    return f"{finding}, scoring {scores} against {share} {_in_games(found)}."


def _far_behind(found: "Balance") -> str:
    seats = [seat for seat in found.by_seat if seat.score_interval[1] < _FAR_BEHIND * _even(found)]
    if not seats:
        return ""
    scores = listed([f"{seat.score:.1%}" for seat in seats])
    return f"{_names(seats).capitalize()} {_is(seats)} far behind, on {scores}."


def _is_known(found: "Balance") -> bool:
    """Whether a seat is off an even share, or all are known to be near it."""
    is_plain = _off_even(found, 1) or _off_even(found, -1) or _reach(found) <= _VAGUE * _even(found)
    return found.games >= _LEAST_GAMES and bool(is_plain)


def _off_even(found: "Balance", side: int) -> list[Standing]:
    """The seats whose intervals lie wholly above an even share, or with -1 below it."""
    return [
        seat
        for seat in found.by_seat
        if all(side * (end - _even(found)) > 0 for end in seat.score_interval)
    ]


def _leanings(found: "Balance") -> set[tuple[str, int]]:
    """The seats that are more than slightly off an even share, and to which side."""
    return {
        (seat.name, side)
        for side in (1, -1)
        for seat in _off_even(found, side)
        if abs(seat.score - _even(found)) > NEARLY_EVEN
    }


def _are_apart(one: Standing, other: Standing) -> bool:
    upper, lower = best_first(map(score_of, (one, other)))
    return upper.is_clearly_above(lower) and upper.value - lower.value > NEARLY_EVEN


def _even(found: "Balance") -> float:
    return 1 / len(found.by_seat)


def _reach(found: "Balance") -> float:
    return max(abs(end - seat.score) for seat in found.by_seat for end in seat.score_interval)


def _winnerless(found: "Balance") -> float:
    """A race that is cut short still has winners."""
    return 0 if DESCRIPTIONS[found.start.name].has_scores else found.undecided


def _drawn(found: "Balance") -> float:
    return found.ties + _winnerless(found)


def _drawn_words(found: "Balance") -> str:
    return "tied or undecided" if _winnerless(found) else "tied"


def _games(found: "Balance") -> str:
    return f"{counted(found.games, 'game')} of {found.bots}"


def _in_games(found: "Balance") -> str:
    return f"in the games of {found.bots}"


def _names(seats: list[Standing]) -> str:
    return listed([seat.name for seat in seats])


def _is(seats: list[Standing]) -> str:
    return "are" if seats[1:] else "is"
