"""What the controls on GPIO pins share."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from glowgrid.board.controls.base import Builtin
from glowgrid.board.imports import library
from glowgrid.board.settings import ConfigError

LAST_PIN = 27


class GpioControl(Builtin):
    libraries = ("gpiozero",)
    debounce = 0.015

    def __init__(self) -> None:
        self._devices: list[Any] = []
        self._watchers: list[object] = []  # gpiozero holds them only weakly
        self._passed_over: list[str] = []  # why gpiozero did not take each better pin library

    def _claim(
        self, number: int, changed: Callable[[bool], None] | None = None, *, pull_up: bool = True
    ) -> Any:
        """Gives the pin as an input. `changed` is told whether its contact is closed."""
        gpiozero = library("gpiozero")
        try:
            with self._noting_fallbacks(gpiozero):
                device = gpiozero.InputDevice(number, pull_up=pull_up)
            self._devices.append(device)
            if changed:
                self._watchers.append(lambda ticks, level: changed(bool(level) != pull_up))
                device.pin.edges = "both"
                device.pin.when_changed = self._watchers[-1]
        except Exception as error:  # each pin library has errors of its own
            cause = "; ".join([str(error), *self._passed_over[:1]])
            raise ConfigError(
                f"cannot use GPIO {number} ({cause}); run glowgrid board doctor"
            ) from error
        return device.pin

    @contextmanager
    def _noting_fallbacks(self, gpiozero: Any) -> Iterator[None]:
        """The fallbacks fail late and obscurely, so keep what was wrong with lgpio."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                yield
            finally:
                self._passed_over += [
                    str(warning.message)
                    for warning in caught
                    if warning.category is gpiozero.PinFactoryFallback
                ]

    def close(self) -> None:
        while self._devices:
            device = self._devices.pop()
            device.pin.when_changed = None
            device.close()
