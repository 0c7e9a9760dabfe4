"""LED displays and their controls, with no game attached. Drivers load when they are chosen."""

from glowgrid.board.board import Board, open
from glowgrid.board.config import CONTROLS, DISPLAYS, Config, load, loads
from glowgrid.board.controls.base import KEYS, Control, ControlInfo, Event, Report
from glowgrid.board.displays.base import Display, Pixels
from glowgrid.board.settings import ConfigError

__all__ = [
    "CONTROLS",
    "DISPLAYS",
    "KEYS",
    "Board",
    "Config",
    "ConfigError",
    "Control",
    "ControlInfo",
    "Display",
    "Event",
    "Pixels",
    "Report",
    "load",
    "loads",
    "open",
]
