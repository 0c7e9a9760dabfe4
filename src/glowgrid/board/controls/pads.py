"""Gamepads, keyboards and the Sense HAT's joystick, which may come and go."""

import glob
import math
import os
import select
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from glowgrid._core.errors import shown
from glowgrid.board.controls.base import DIRECTIONS, KEYS, ControlDriver, Report
from glowgrid.board.drivers import CLOSE_SECONDS, library, log_news
from glowgrid.board.settings import ConfigError, Section, nearest

RESCAN_SECONDS = 1.0
DEVICES = "/dev/input/event*"

_SENSE_STICK = "Raspberry Pi Sense HAT Joystick"
EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
_SYN_DROPPED = 3
# Of a stick's travel. The gap keeps one that rests near the threshold from chattering.
_PUSHED, _LET_GO = 0.55, 0.35
_FIRST_BUTTON = 0x100
"""Lower codes are a keyboard's, which the console and the desktop type as well."""
_TYPING_SECONDS = 0.25
"""How long a key may take to reach a program through its terminal."""

_open_controls: list["InputControl"] = []


def is_typing() -> bool:
    """Whether a key from the terminal just now is one that a board's control acts on as well."""
    return any(control.is_typing() for control in list(_open_controls))


class Source(NamedTuple):
    """A button, or one way along an axis."""

    type: int
    code: int
    sign: int = 1


def _resolve(names: Mapping[str, Sequence[str]]) -> dict[Source, str]:
    """Takes Linux's names for each key, such as BTN_SOUTH, ABS_X- or KEY_W (or just w)."""
    codes = library("evdev").ecodes.ecodes
    known = {name: Source(EV_KEY, code) for name, code in codes.items() if name[:4] == "BTN_"}
    for name, code in codes.items():
        if name.startswith("KEY_"):
            known[name] = known[name[4:]] = Source(EV_KEY, code)
        elif name.startswith("ABS_"):
            known[f"{name}+"], known[f"{name}-"] = Source(EV_ABS, code), Source(EV_ABS, code, -1)
    bindings = {}
    for key, spellings in names.items():
        for spelt in spellings:
            if spelt.upper() not in known:
                near = nearest(spelt, known)
                advice = f"did you mean {near}?" if near else "write one such as BTN_SOUTH or KEY_W"
                raise ConfigError(f"{key}: unknown button {shown(spelt)}; {advice}")
            bindings[known[spelt.upper()]] = key
    return bindings


class Reader:
    """Follows which of one device's bound sources are active."""

    def __init__(self, device: Any, bindings: Mapping[Source, str]) -> None:
        self.device = device
        self._bindings = bindings
        self._axes = dict(device.capabilities().get(EV_ABS, ()))
        self._active: set[Source] = set()
        self._typed_at = -math.inf

    def is_typing(self) -> bool:
        """The kernel is asked too, because the terminal may have had the key before we did."""
        with suppress(OSError, ValueError):  # it may have been closed
            if any(map(self._types, self.device.active_keys())):
                return True
        return time.monotonic() < self._typed_at + _TYPING_SECONDS

    def _types(self, code: int) -> bool:
        return code < _FIRST_BUTTON and Source(EV_KEY, code) in self._bindings

    def down(self) -> set[str]:
        return {self._bindings[source] for source in self._active}

    def take(self, type: int, code: int, value: int) -> None:
        if type == EV_KEY:
            self._set(Source(type, code), value != 0)
            if self._types(code):
                self._typed_at = time.monotonic()
        elif type == EV_ABS and code in self._axes:
            axis = self._axes[code]
            travel = (2 * value - axis.min - axis.max) / max(axis.max - axis.min, 1)
            for source in (Source(type, code, 1), Source(type, code, -1)):
                threshold = _LET_GO if source in self._active else _PUSHED
                self._set(source, travel * source.sign > threshold)
        elif (type, code) == (EV_SYN, _SYN_DROPPED):
            self._active.clear()  # a release may be among what the kernel dropped

    def _set(self, source: Source, active: bool) -> None:
        if active and source in self._bindings:
            self._active.add(source)
        else:
            self._active.discard(source)


class InputControl(ControlDriver):
    """Reads every input device that suits it, on a thread that sleeps between events."""

    libraries = ("evdev",)
    usual: Mapping[str, str]
    grabs = False

    def __init__(self, settings: Section) -> None:
        given = {key: names for key in KEYS if (names := settings.texts(key, None)) is not None}
        self._given = given
        # The file's come last, so that they win a button that is usually another key's.
        self._names = {key: names.split() for key, names in self.usual.items() if key not in given}
        self._names |= given
        self.keys = [key for key, names in self._names.items() if names]
        self.match = settings.text("match", "").lower()
        self._grab = settings.flag("grab", self.grabs)
        self.readers: dict[str, Reader] = {}
        self._unsuitable: set[tuple[str, int, int]] = set()
        self._down: set[str] = set()
        self._thread: threading.Thread | None = None

    def bindings(self) -> dict[Source, str]:
        return _resolve(self._names)

    def start(self, report: Report) -> None:
        self._report = report
        self._bindings = self.bindings()
        self._rescan()
        if not self.readers:  # no trouble: a board may list more pads than are in use
            log_news(self.name, "is not plugged in, or may not be read", trouble=False)
        self._stopped, self._stop = os.pipe()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        _open_controls.append(self)

    def is_typing(self) -> bool:
        return not self._grab and any(one.is_typing() for one in list(self.readers.values()))

    def close(self) -> None:
        if self._thread:
            _open_controls.remove(self)
            os.write(self._stop, b".")
            self._thread.join(CLOSE_SECONDS)
            os.close(self._stop)
            os.close(self._stopped)
        for path in list(self.readers):
            self._drop(path)

    def suits(self, device: Any) -> bool:
        buttons = device.capabilities().get(EV_KEY, ())
        described = f"{device.name}\n{device.phys}\n{device.uniq}".lower()
        bound = any(Source(EV_KEY, code) in self._bindings for code in buttons)
        return bound and self.match in described and device.name != _SENSE_STICK

    def _bindings_for(self, device: Any) -> dict[Source, str]:
        return self._bindings

    def may_take(self, path: str) -> bool:
        return path not in self.readers

    def _take(self, path: str, device: Any) -> bool:
        if self._grab:
            device.grab()
        self.readers[path] = Reader(device, self._bindings_for(device))
        place = f"{device.phys} {device.uniq}".strip() or path
        log_news(self.name, f"is {device.name!r} at {place!r}", trouble=False)
        return True

    def _rescan(self) -> None:
        for path in sorted(glob.glob(DEVICES), key=lambda path: (len(path), path)):
            # It may go at any moment, or udev may not have given us permission yet.
            with suppress(OSError):
                status = os.stat(path)
                node = path, status.st_ino, status.st_ctime_ns
                if node not in self._unsuitable and self.may_take(path):
                    self._consider(node)

    def _consider(self, node: tuple[str, int, int]) -> None:
        try:
            device = library("evdev").InputDevice(node[0])
        except UnicodeDecodeError:  # evdev cannot open a device whose name is not UTF-8
            self._unsuitable.add(node)
            return
        taken = False
        try:
            if self.suits(device):
                taken = self._take(node[0], device)
            else:
                self._unsuitable.add(node)
        finally:
            if not taken:
                device.close()

    def _run(self) -> None:
        rescan_at = time.monotonic() + RESCAN_SECONDS
        while True:
            paths = {reader.device.fd: path for path, reader in self.readers.items()}
            watched = select.poll()
            for handle in (self._stopped, *paths):
                watched.register(handle, select.POLLIN)
            for handle, _ in watched.poll(1000 * max(rescan_at - time.monotonic(), 0)):
                if handle not in paths:
                    return
                self._read(paths[handle])
            if time.monotonic() >= rescan_at:
                self._rescan()
                rescan_at = time.monotonic() + RESCAN_SECONDS

    def _read(self, path: str) -> None:
        reader = self.readers[path]
        try:
            for event in reader.device.read():
                reader.take(event.type, event.code, event.value)
                self._report_changes()
        except BlockingIOError:
            pass
        except (OSError, EOFError):
            self._drop(path)
            if not self.readers:
                log_news(self.name, "is unplugged; waiting for it", trouble=True)
            self._report_changes()

    def _drop(self, path: str) -> None:
        with suppress(OSError):
            self.readers.pop(path).device.close()

    def _report_changes(self) -> None:
        down = {key for reader in self.readers.values() for key in reader.down()}
        for key in sorted(down ^ self._down, key=lambda key: (key in down, key)):
            self._report(key, key in down)
        self._down = down


class Keyboard(InputControl):
    usual: Mapping[str, str] = {
        **{way: f"KEY_{way}" for way in DIRECTIONS},
        "main": "ENTER KPENTER SPACE",
        "undo": "BACKSPACE U",
        "hint": "H",
        "start": "N",
    }


class SenseStick(InputControl):
    # Raspberry Pi's kernel reports the keys, and mainline Linux the buttons.
    grabs = True  # or up and a press would run the console's last command
    usual: Mapping[str, str] = {
        **{way: f"KEY_{way} BTN_DPAD_{way}" for way in DIRECTIONS},
        "main": "KEY_ENTER BTN_SELECT",
    }

    def suits(self, device: Any) -> bool:
        return bool(device.name == _SENSE_STICK)


class Gamepad(InputControl):
    """Takes one pad, which no other takes. A pad that comes back goes to the same player."""

    _DIRECTIONS: ClassVar = {
        "up": "BTN_DPAD_UP ABS_HAT0Y- ABS_Y-",
        "down": "BTN_DPAD_DOWN ABS_HAT0Y+ ABS_Y+",
        "left": "BTN_DPAD_LEFT ABS_HAT0X- ABS_X-",
        "right": "BTN_DPAD_RIGHT ABS_HAT0X+ ABS_X+",
    }
    # Older pads and arcade encoders number their buttons from BTN_TRIGGER, each in its own order.
    _BUTTONS: ClassVar = {
        "main": "BTN_SOUTH BTN_EAST BTN_NORTH BTN_WEST BTN_C BTN_Z "
        "BTN_TRIGGER BTN_THUMB BTN_THUMB2 BTN_TOP BTN_TOP2 BTN_PINKIE",
        "undo": "BTN_SELECT BTN_BASE3",
        "hint": "BTN_TL BTN_TR",
        "start": "BTN_START BTN_BASE4",
    }
    # These steer a pad, but do not show that a device is one: keyboards have them too.
    _OTHER_DIRECTIONS: ClassVar = {
        "left": "KEY_LEFT BTN_TRIGGER_HAPPY1",
        "right": "KEY_RIGHT BTN_TRIGGER_HAPPY2",
        "up": "KEY_UP BTN_TRIGGER_HAPPY3",
        "down": "KEY_DOWN BTN_TRIGGER_HAPPY4",
    }
    # For a pad that has none of the key's own buttons. Button 7 is a shoulder on larger pads.
    _LAST_RESORTS: ClassVar = {"main": _BUTTONS["main"], "start": "BTN_BASE2"}
    _started: ClassVar[list["Gamepad"]] = []
    _sharing: ClassVar = threading.Lock()
    _last_pad: tuple[str, str] | None = None

    def __init__(self, settings: Section) -> None:
        self.usual = {**self._DIRECTIONS, **self._BUTTONS, **settings.defaults}
        super().__init__(settings)

    def _bindings_for(self, device: Any) -> dict[Source, str]:
        buttons = device.capabilities().get(EV_KEY, ())
        present = {self._bindings.get(Source(EV_KEY, code)) for code in buttons}
        lacking = {key: names for key, names in self._LAST_RESORTS.items() if key not in present}
        other, resorts = (
            _resolve({key: names.split() for key, names in keys.items() if key not in self._given})
            for keys in (self._OTHER_DIRECTIONS, lacking)
        )
        return other | self._bindings | resorts | _resolve(self._given)

    def start(self, report: Report) -> None:
        self._bindings = self.bindings()
        with self._sharing:
            self._started.append(self)
        super().start(report)

    def close(self) -> None:
        super().close()
        with self._sharing, suppress(ValueError):
            self._started.remove(self)

    def may_take(self, path: str) -> bool:
        return not self.readers and all(path not in pad.readers for pad in self._started)

    def _take(self, path: str, device: Any) -> bool:
        identity = device.phys, device.uniq

        def claim(pad: Gamepad) -> tuple[bool, ...]:
            return pad._last_pad == identity, bool(pad.match), pad._last_pad is not None

        with self._sharing:
            waiting = [pad for pad in self._started if pad.may_take(path) and pad.suits(device)]
            if max(waiting, key=claim, default=None) is not self:
                return False
            self._last_pad = identity
            return super()._take(path, device)
