"""Buttons and arcade sticks, with a GPIO pin for each switch."""

from functools import partial

from glowgrid.board.controls.base import KEYS, Report
from glowgrid.board.controls.gpio import LAST_PIN, GpioControl
from glowgrid.board.settings import Section

_ALWAYS_PULLED_UP = (2, 3)


class Buttons(GpioControl):
    def __init__(self, settings: Section) -> None:
        super().__init__()
        numbers = {key: settings.integer(key, 0, LAST_PIN, None) for key in KEYS}
        self.pins = [(pin, key) for key, pin in numbers.items() if pin is not None]
        self.keys = [key for _, key in self.pins]
        self._pull_up = settings.choice("pull", ("up", "down"), "up") == "up"
        if not self.pins:
            raise settings.missing("main", "give each button its GPIO number, as in main = 26")
        for pin, key in self.pins:
            if pin in _ALWAYS_PULLED_UP and not self._pull_up:
                raise settings.error(key, f"GPIO {pin} cannot be pulled down; choose another pin")

    def start(self, report: Report) -> None:
        for pin, key in self.pins:
            self._claim(pin, partial(report, key), pull_up=self._pull_up)
