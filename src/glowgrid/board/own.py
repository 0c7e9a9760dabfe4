"""Users' own displays and controls, which may be of any class."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from glowgrid.board.controls.base import Report
from glowgrid.board.displays.base import Pixels
from glowgrid.board.settings import ConfigError
from glowgrid.imports import what_was_raised


class Own:
    """A user's object, with what it would have inherited from `base`."""

    def __init__(self, own: Any, base: type) -> None:
        self._own, self._base = own, base

    def __getattr__(self, name: str) -> Any:
        return getattr(self._own if hasattr(self._own, name) else self._base, name)

    def close(self) -> None:
        if hasattr(self._own, "close"):
            self._own.close()


class Named(Own):
    """One that was named as module:Class. No code of the user's is there to catch its errors."""

    def __init__(self, spec: str, make: Callable[[], Any], base: type) -> None:
        self._who = f"the {base.__name__.lower()} {spec}"
        self._failed = False
        with self._blamed():
            super().__init__(make(), base)

    def __getattr__(self, name: str) -> Any:
        with self._blamed(spared=AttributeError):  # a property may raise
            return super().__getattr__(name)

    def show(self, pixels: Pixels) -> None:
        with self._blamed(spared=OSError):
            self._own.show(pixels)

    def start(self, report: Report) -> None:
        with self._blamed():
            self._own.start(report)

    def close(self) -> None:
        # One that has failed may well fail to close, which would hide the cause.
        with suppress(Exception) if self._failed else self._blamed(spared=OSError):
            super().close()

    @contextmanager
    def _blamed(self, spared: type[Exception] | tuple[()] = ()) -> Iterator[None]:
        try:
            yield
        except spared:
            raise
        except Exception as error:
            self._failed = True
            if isinstance(error, ConfigError):
                raise
            raise ConfigError(f"{self._who} {what_was_raised(error)}") from error
