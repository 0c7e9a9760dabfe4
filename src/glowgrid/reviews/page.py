"""Lays a review out for templates/review.html."""

from glowgrid.description import DESCRIPTIONS
from glowgrid.reports.charts import Axis, across, round_step
from glowgrid.reports.templating import render_page
from glowgrid.reviews import wording
from glowgrid.reviews.results import Review
from glowgrid.text import status

_MOST_DRAWN = 1000  # points of a curve
_MOST_ROWS = 1000


class Chart:
    """Each player's chance, from the start of the history to its end."""

    def __init__(self, found: Review) -> None:
        self._found, self._steps = found, len(found.chances) - 1
        self.up = Axis(0, 1, is_share=True)
        last = found.moves[-1].phase
        is_joint = DESCRIPTIONS[found.game.name].simultaneous
        self.unit = "Round" if is_joint else {"race": "Move"}.get(last, last.capitalize())
        counted = [move for move in found.moves if is_joint or move.phase == last]
        self._ends = {move.number: move.index + 1 for move in counted}
        self.setup_steps = counted[0].index

    def x(self, steps: int) -> str:
        return across(steps / self._steps)

    @property
    def labels(self) -> dict[str, str]:
        gap = round_step(max(1, len(self._ends) / 6))
        return {
            self.x(end): f"{number:,}" for number, end in self._ends.items() if not number % gap
        }

    def curve(self, player: int) -> str:
        """The points of a line that is 1,000 wide."""
        steps = [*range(0, self._steps, 1 + self._steps // _MOST_DRAWN), self._steps]
        return " ".join(
            f"{1000 * step / self._steps:.1f},{self.height(step, player):.1f}" for step in steps
        )

    def height(self, steps: int, player: int) -> float:
        return self.up.y(self._found.chances[steps][player])


def render(found: Review) -> bytes:
    return render_page(
        "review.html",
        DESCRIPTIONS[found.game.name],
        found=found,
        words=wording,
        status=status(found.game),
        chart=Chart(found),
        MOST_ROWS=_MOST_ROWS,
    )
