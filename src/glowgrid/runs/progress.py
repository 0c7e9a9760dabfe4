"""How long work tells its caller how far it has got."""

from collections.abc import Callable


class Reporter:
    """Hears of the work's size and stage, as well as its progress. This one ignores them all."""

    note = ""
    """What is going on, for work that has stages."""

    def expect(self, games: int, combinations: int = 1, skipped: int = 0) -> None:
        """`games` counts those of all the combinations, and `skipped` the ones left out."""

    def __call__(self, done: int) -> None:
        """It may raise, to stop the work."""


class _ToFunction(Reporter):
    def __init__(self, function: Callable[[int], object]) -> None:
        self._function = function

    def __call__(self, done: int) -> None:
        self._function(done)


def reporter_for(progress: Callable[[int], object] | None) -> Reporter:
    """From a `progress` argument. The commands pass a Reporter of their own."""
    if progress is None:
        return Reporter()
    if not callable(progress):
        raise TypeError("progress takes a function of the number of games done")
    return progress if isinstance(progress, Reporter) else _ToFunction(progress)
