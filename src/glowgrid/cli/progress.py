"""Progress on standard error: a bar that redraws on a terminal, and a few lines in a log."""

import sys
import time
from contextlib import ExitStack
from typing import TYPE_CHECKING

from glowgrid.console import is_terminal
from glowgrid.runs.progress import Reporter

if TYPE_CHECKING:
    import rich.progress


class Progress(Reporter, ExitStack):
    """Shows nothing, and imports nothing, in a run that is over at once."""

    def __init__(self, unit: str = "games") -> None:
        super().__init__()
        self._unit = unit
        self._on_terminal = is_terminal(sys.stderr)
        self._bar: rich.progress.Progress | None = None
        self._total, self._began = 0, time.monotonic()
        self._next_at = 0.2 if self._on_terminal else 1.0

    def expect(self, games: int, combinations: int = 1, skipped: int = 0) -> None:
        if not self._total:
            self._began = time.monotonic()
        self._total = games
        if skipped:
            print(
                f"skipping {skipped:,} of {skipped + combinations:,} combinations", file=sys.stderr
            )

    def __call__(self, done: int) -> None:
        elapsed = time.monotonic() - self._began
        if elapsed < self._next_at:
            return
        self._next_at = elapsed + (0.1 if self._on_terminal else min(elapsed, 60))
        self._bar = bar = self._bar or self._start(done)
        note = self.note and f": {self.note}"
        percent = 100 * done // max(1, self._total)  # rounded down, so that 100% means finished
        bar.update(
            bar.task_ids[0], total=self._total, completed=done, description=note, percent=percent
        )
        bar.refresh()
        if not self._on_terminal:
            words, _, left = (column(bar.tasks[0]) for column in bar.columns)  # type: ignore[operator]
            is_known = bar.tasks[0].time_remaining is not None
            print(f"{words}{f', {left} left' * is_known}", file=sys.stderr, flush=True)

    def _start(self, done: int) -> "rich.progress.Progress":
        from rich import console, progress

        bar = progress.Progress(
            progress.TextColumn(
                f"{{task.completed:,}} of {{task.total:,}} {self._unit} "
                "({task.fields[percent]}%){task.description}"
            ),
            progress.BarColumn(bar_width=None),
            progress.TimeRemainingColumn(),
            console=console.Console(stderr=True),
            auto_refresh=False,
            speed_estimate_period=600,
            transient=True,
            redirect_stdout=False,
            disable=not self._on_terminal,
        )
        # It starts at `done`, so that a resumed run's pace is its own.
        bar.add_task("", total=self._total, completed=done, percent=0)
        if self._on_terminal:
            print(end="\r", file=sys.stderr, flush=True)
            self.enter_context(bar)
            bar.console.show_cursor()  # or a run that is killed would leave it hidden
        return bar
