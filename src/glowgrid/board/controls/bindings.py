"""From an input device's buttons and axes to our keys."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from glowgrid._core.errors import shown
from glowgrid.board.imports import library
from glowgrid.board.settings import ConfigError, nearest

EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
_SYN_DROPPED = 3
# Of a stick's travel. The gap keeps one that rests near the threshold from chattering.
_PUSHED, _LET_GO = 0.55, 0.35


class Source(NamedTuple):
    """A button, or one way along an axis."""

    type: int
    code: int
    sign: int = 1


def resolve(names: Mapping[str, Sequence[str]]) -> dict[Source, str]:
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

    def down(self) -> set[str]:
        return {self._bindings[source] for source in self._active}

    def take(self, type: int, code: int, value: int) -> None:
        if type == EV_KEY:
            self._set(Source(type, code), value != 0)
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
