"""Progress on standard error: one line that redraws on a terminal, and a few lines in a log."""

import sys
import time


class Progress:
    def __init__(self, total: int) -> None:
        self._total = total
        self._on_terminal = sys.stderr.isatty()
        self._began = time.monotonic()
        self._next_at = 0.2 if self._on_terminal else 1.0
        self._drawn = 0
        self._done_before: int | None = None

    def show(self, done: int) -> None:
        if self._done_before is None:  # a resumed run's old games say nothing of its pace
            self._done_before, self._began = done, time.monotonic()
        elapsed = time.monotonic() - self._began
        if elapsed < self._next_at:
            return
        text = f"{done:,} of {self._total:,} games ({done * 100 // self._total}%)"
        if (fresh := done - self._done_before) > 0:
            text += f", {_duration(elapsed * (self._total - done) / fresh)} left"
        if self._on_terminal:
            self._next_at = elapsed + 0.1
            self._redraw(text)
        else:
            self._next_at = elapsed + min(elapsed, 60)
            print(text, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._drawn:
            self._redraw("")

    def _redraw(self, text: str) -> None:
        print(f"\r{text:{self._drawn + 2}}\r{text}", end="", file=sys.stderr, flush=True)
        self._drawn = len(text)


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"
