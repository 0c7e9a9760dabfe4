"""The TOML file that describes a board."""

import os
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from glowgrid import record
from glowgrid._core.errors import RecordError, shown
from glowgrid.board.by_name import chosen, named
from glowgrid.board.entries import ControlEntry, DisplayEntry
from glowgrid.board.settings import ConfigError, Section
from glowgrid.record.lines import CODE_FENCE

FORMAT = 1
DEFAULT_FILE = "board.toml"
MAX_BYTES = 2**20
MOST_ENTRIES = 32
DISPLAYS = tuple(DisplayEntry.TYPES)
CONTROLS = tuple(ControlEntry.TYPES)

# tomllib's time and memory grow with the square of the number of parts in a key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")


@dataclass(frozen=True)
class Config:
    """A board's description. Making one touches no hardware."""

    displays: Sequence[DisplayEntry] = ()
    controls: Sequence[ControlEntry] = ()
    play: Section = field(default_factory=lambda: Section({}, "[play]"))
    path: Path | None = None

    def choose(
        self, displays: Iterable[object] | None, controls: Iterable[object] | None
    ) -> "Config":
        """The same with other displays or controls, as `board.open` takes them."""
        folder = _folder(self.path)
        shows = chosen(DisplayEntry, displays, self.displays, folder)
        bare = self.path is None and not self.controls and controls is None
        if bare and displays is not None and any(entry.type == "sense-hat" for entry in shows):
            controls = ["sense-stick"]
        takes = chosen(ControlEntry, controls, self.controls, folder)
        return replace(self, displays=shows, controls=takes)

    def claims(self) -> dict[int, list[str]]:
        """Who uses each GPIO pin."""
        users = defaultdict(list)
        for entry in (*self.displays, *self.controls):
            for pin, use in entry.builtin.pins if entry.builtin else ():
                users[pin].append(f"{entry.name} ({use})")
        return dict(sorted(users.items()))

    def clashes(self) -> Iterator[str]:
        for pin, users in self.claims().items():
            if len(users) > 1:
                yield f"GPIO {pin} is claimed by {' and by '.join(users)}; move one of them"
        on_pwm = [entry.name for entry in self.displays if entry.builtin and entry.builtin.uses_pwm]
        if len(on_pwm) > 1:
            yield f"{' and '.join(on_pwm)} each need the Pi's one PWM; give rpi-ws281x pin = 21"


def load(path: str | os.PathLike[str]) -> Config:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
        _check_size(len(data), str(path))
        text = record.decode(data)
    except FileNotFoundError:
        raise ConfigError(f"{path} does not exist; glowgrid board init writes one") from None
    except RecordError as error:
        raise ConfigError(f"{path}: {error}") from None
    return _parse(text, str(path), Path(path))


def loads(text: str) -> Config:
    _check_size(len(text), "the board")
    return _parse(text, "the board", None)


def _check_size(size: int, where: str) -> None:
    if size > MAX_BYTES:
        raise ConfigError(f"{where}: it is over {MAX_BYTES // 2**20} MiB, which is the limit")


def _parse(text: str, where: str, path: Path | None) -> Config:
    top = Section(_toml(text, where), where)
    version = top.integer("format", 1, 10**9, None)
    if version is None:
        raise top.missing("format", f"make the first line: format = {FORMAT}")
    if version > FORMAT:
        raise top.fault(f"format {version} is newer than this glowgrid reads; upgrade glowgrid")
    displays, controls, play = top.sections("display"), top.sections("control"), top.raw("play")
    top.finish()
    if not isinstance(play, dict | None):
        raise top.wrong("play", "a table headed [play]")
    if max(len(displays), len(controls)) > MOST_ENTRIES:
        raise top.fault(f"the limit is {MOST_ENTRIES} displays and {MOST_ENTRIES} controls")
    return Config(
        named([DisplayEntry(settings, _folder(path)) for settings in displays]),
        named([ControlEntry(settings, _folder(path)) for settings in controls]),
        Section(play or {}, f"{where}, [play]"),
        path,
    )


def _toml(text: str, where: str) -> dict[str, Any]:
    lines = re.split(r"\r\n|\r|\n", text.lstrip("\ufeff").replace("\N{NO-BREAK SPACE}", " "))
    text = CODE_FENCE.sub("", "\n".join(lines))
    if _DEEP_KEY.search(text):
        raise ConfigError(f"{where}: a key has too many dotted parts")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ConfigError(f"{where}: its brackets are nested too deeply") from None
    except ValueError as error:
        at = re.search(r"at line (\d+)", str(error))
        line = lines[int(at[1]) - 1 if at else -1].strip()
        advice = ""
        if re.search("[\u2018\u2019\u201c\u201d]", line):
            advice = '; use straight quotes (")'
        elif str(error).startswith("Invalid value"):
            advice = "; text needs quotes, and true and false are in lower case"
        raise ConfigError(f"{where}: {error}: {shown(line)}{advice}") from None


def _folder(path: Path | None) -> Path:
    return path.absolute().parent if path else Path.cwd()
