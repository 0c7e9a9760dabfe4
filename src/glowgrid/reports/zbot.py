"""Z-Bot in a report: its margins, its notable games, and a race laid out for drawing."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.native import in_setup
from glowgrid.games import ZBot
from glowgrid.reports.charts import HEIGHT, Axis
from glowgrid.reports.scan import Merits, Rows

MOVES_DRAWN = 100

_LINE_OF_TEXT, _SEATS_IN_LINE = 13, 3


def margins(scores: NDArray[np.int16]) -> NDArray[np.int16]:
    """The top score less the next best."""
    top, second = scores[0], np.zeros_like(scores[0])
    for score in scores[1:]:
        top, second = np.maximum(top, score), np.maximum(second, np.minimum(top, score))
    margin: NDArray[np.int16] = top - second
    return margin


def is_outright(rows: Rows) -> NDArray[np.bool_]:
    return rows.margin > 0


def merits(rows: Rows) -> Merits:
    yield "Closest", [-rows.margin, ~rows.cut_short, rows.scores.max(axis=0)]
    if rows.margin.any():
        yield "Widest win", [rows.margin, -rows.length]


class Race:
    """A finished game, replayed for its routes, who took each point, and the scores over time."""

    def __init__(self, final: ZBot) -> None:
        game, actions = final.root(), iter(final.history)
        while in_setup(game):
            game.play(next(actions))
        self.walls, self.points, self.moves = game.walls, game.points, 0
        self.routes = [[bot.at or ""] for bot in game.bots]
        self.takers: dict[str, int] = {}
        self._scores = [[(0, score)] for score in game.scores]
        for action in actions:
            seat, move = game.to_move or 0, game.preview(action)
            game.play(action)
            self.moves += 1
            if self.moves <= MOVES_DRAWN:
                self.routes[seat].append(move.square)
            if move.scored:
                self._scores[seat].append((self.moves, game.scores[seat]))
                self.takers |= dict.fromkeys(move.scored, seat)
        self.across = Axis(0, self.moves, is_share=False)
        self.up = Axis(0, max(game.scores), is_share=False)

    def score_paths(self) -> Iterator[str]:
        """An SVG path for each seat, 1,000 wide, which rises wherever the seat scored."""
        fraction, y = self.across.fraction, self.up.y
        for changes in self._scores:
            rises = "".join(
                f"H{1000 * fraction(move):.0f}V{y(score):.1f}" for move, score in changes
            )
            yield f"M0 {y(changes[0][1]):.1f}{rises}H{1000 * fraction(self.moves):.0f}"

    def score_labels(self) -> Iterator[tuple[str, float]]:
        """The seats' numbers at the ends of their lines, each with a height that hides no other."""
        finals, y = [changes[-1][1] for changes in self._scores], float(HEIGHT + _LINE_OF_TEXT)
        for final in sorted(set(finals)):
            seats = [str(seat + 1) for seat, score in enumerate(finals) if score == final]
            for at in range(0, len(seats), _SEATS_IN_LINE):
                y = min(self.up.y(final) + 4, y - _LINE_OF_TEXT)
                yield ",".join(seats[at : at + _SEATS_IN_LINE]), y
