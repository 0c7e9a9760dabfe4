"""What has just happened, and what the table waits for, in words."""

from collections import deque

from rich.text import Text

from glowgrid._core.names import COLOURS
from glowgrid.table import View, events
from glowgrid.terminal.styles import fitted
from glowgrid.text import status

_LINES, _WIDTH = 2, 80


class News:
    def __init__(self) -> None:
        self._lines = deque[str](maxlen=_LINES)

    def hear(self, view: View) -> None:
        # The rest of the screen shows these, and they would push the last moves out of sight.
        shown = events.Ready | events.Trouble | events.Ended
        if any(isinstance(event, events.Started | events.Undone) for event in view.events):
            self._lines.clear()
        told = [events.describe(e, view) for e in view.events if not isinstance(e, shown)]
        if events.Started() in view.events:  # the seats can fill a line
            self._lines.append(told.pop(0))
        if told:
            self._lines.append("  ".join(told))

    def text(self, view: View) -> Text:
        """Troubles take the place of the news while they last."""
        if view.troubles:
            return Text(" ".join(f"! {trouble}" for trouble in view.troubles), "bold")
        return Text("\n").join(fitted(line, _WIDTH) for line in self._lines)


def prompt(view: View) -> str:
    """For when nobody at this keyboard is asked."""
    if view.game.over:
        return f"{status(view.game)} Press r for a rematch."
    return f"Waiting for {', '.join(COLOURS[player] for player in view.waiting)}..."
