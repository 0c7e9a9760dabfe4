"""A board's description: its TOML file, and specs such as wled,host=NAME that change it."""

import copy
import os
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from glowgrid import record
from glowgrid._core.errors import RecordError, shown
from glowgrid.board.entries import ControlEntry, DisplayEntry, Entry
from glowgrid.board.settings import FORMAT, ConfigError, Section, letters, suggestion
from glowgrid.record.lines import CODE_FENCE

DEFAULT_FILE = "board.toml"
MAX_BYTES = 2**20
MOST_ENTRIES = 32
DISPLAYS = tuple(DisplayEntry.TYPES)
"""The names of the built-in displays."""
CONTROLS = tuple(ControlEntry.TYPES)
"""The names of the built-in controls."""

_Entry = TypeVar("_Entry", bound=Entry)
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
        displays = None if displays is None else _listed(DisplayEntry, displays)
        if stand_in := self._stand_in(displays):
            chosen = _chosen(
                ControlEntry, [] if controls is None else controls, self.controls, folder
            )
            return replace(self, displays=[stand_in], controls=chosen)
        chosen_displays = _chosen(DisplayEntry, displays, self.displays, folder)
        bare = self.path is None and not self.controls and controls is None
        if (
            bare
            and displays is not None
            and any(entry.type == "sense-hat" for entry in chosen_displays)
        ):
            controls = ["sense-stick"]
        chosen_controls = _chosen(ControlEntry, controls, self.controls, folder)
        return replace(self, displays=chosen_displays, controls=chosen_controls)

    def _stand_in(self, displays: Sequence[object] | None) -> DisplayEntry | None:
        """Chosen alone, the browser panel takes the place of the file's hardware."""
        match displays:
            case [str(spec)] if self.displays:
                name, values = parse_spec(spec, "display")
            case _:
                return None
        known = {letters(word) for entry in self.displays for word in (entry.name, entry.type)}
        if letters(name) != "browser" or "browser" in known or not self.displays[0].builtin:
            return None
        if "players" not in map(letters, values):
            owners = [entry.player or 1 for entry in self.controls]
            values["players"] = max(owners, default=1)
        return self.displays[0].in_browser(values)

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
    """Reads and checks a board's file. It touches no hardware."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
        _check_size(len(data), str(path))
        text = record.decode(data)
    except FileNotFoundError:
        raise ConfigError(f"{path} does not exist; glowgrid board init writes one") from None
    except RecordError as error:
        raise ConfigError(f"{path}: {error}") from None
    return parse(text, str(path), Path(path))


def loads(text: str) -> Config:
    """Reads and checks the text of a board's file. It touches no hardware."""
    _check_size(len(text), "the board")
    return parse(text, "the board", None)


def _check_size(size: int, where: str) -> None:
    if size > MAX_BYTES:
        raise ConfigError(f"{where}: it is over {MAX_BYTES // 2**20} MiB, which is the limit")


def parse(text: str, where: str, path: Path | None) -> Config:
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
    play = Section(play or {}, f"{where}, [play]")
    if version == 1:
        play = _migrate_format_1(play, controls)
    if max(len(displays), len(controls)) > MOST_ENTRIES:
        raise top.fault(f"the limit is {MOST_ENTRIES} displays and {MOST_ENTRIES} controls")
    return Config(
        _numbered([DisplayEntry(settings, _folder(path)) for settings in displays]),
        _numbered([ControlEntry(settings, _folder(path)) for settings in controls]),
        play,
        path,
    )


def _migrate_format_1(play: Section, controls: Sequence[Section]) -> Section:
    """Keeps the two defaults that format 2 changed, and returns the new [play]."""
    for control in controls:
        if letters(str(control.raw("type"))) == "gamepad":
            control.defaults = {
                "main": "BTN_SOUTH BTN_TRIGGER",
                "undo": "BTN_EAST BTN_THUMB",
                "hint": "BTN_NORTH BTN_THUMB2",
            }
    return play.overridden({"secrets": "blind"}) if play.raw("secrets") is None else play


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


def _numbered(entries: list[_Entry]) -> list[_Entry]:
    """Numbers the unnamed entries of which there are several: gamepad 1, gamepad 2."""
    unnamed = Counter(entry.type for entry in entries if not entry.given_name)
    numbers: Counter[str] = Counter()
    names: set[str] = set()
    for entry in entries:
        if not entry.given_name and unnamed[entry.type] > 1:
            numbers[entry.type] += 1
            entry.name = f"{entry.type} {numbers[entry.type]}"
        if letters(entry.name) in names:
            raise entry.settings.fault(f"there is already one named {shown(entry.name)}")
        names.add(letters(entry.name))
    return entries


def _listed(kind: type[Entry], wanted: Iterable[object]) -> list[object]:
    return [wanted] if isinstance(wanted, str) or hasattr(wanted, kind.METHOD) else list(wanted)


def _chosen(
    kind: type[_Entry], wanted: Iterable[object] | None, known: Sequence[_Entry], folder: Path
) -> Sequence[_Entry]:
    """The entries that `wanted` names or holds. A name is first looked for among `known`."""
    if wanted is None:
        return known
    noun = kind.BASE.__name__.lower()
    entries = []
    for item in _listed(kind, wanted):
        if not isinstance(item, str):
            entries.append(kind(Section({}, noun), folder, item))
            continue
        name, values = parse_spec(item, noun)
        found = [entry for entry in known if letters(entry.name) == letters(name)]
        found = found or [entry for entry in known if letters(entry.type) == letters(name)]
        for entry in found:
            changed = kind(entry.settings.overridden(values), folder) if values else entry
            entries.append(copy.copy(changed))
        if found:
            continue
        if ":" not in name and letters(name) not in map(letters, kind.TYPES):
            names = dict.fromkeys([*(entry.name for entry in known), *kind.TYPES, "module:Class"])
            raise ConfigError(f"unknown {noun} {shown(name)}; {suggestion(name, names)}")
        entries.append(kind(Section({**values, "type": name}, f"{noun} {name}"), folder))
    return _numbered(entries)


def parse_spec(spec: str, noun: str) -> tuple[str, dict[str, Any]]:
    """Reads "name,key=value,...", where text needs no quotes."""
    parts, depth = [""], 0
    for character in spec:
        depth += (character == "[") - (character == "]")
        if character == "," and not depth:
            parts.append("")
        else:
            parts[-1] += character
    name, *pairs = parts
    values = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise ConfigError(f"write each {noun} apart, as name,key=value; not {shown(spec)}")
        try:
            values[key] = tomllib.loads(f"value = {value}")["value"]
        except (ValueError, RecursionError):
            values[key] = value
    return name.strip(), values
