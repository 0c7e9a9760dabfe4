"""What `glowgrid play` is asked for, which game that opens, and where the game is saved."""

import os
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from glowgrid import draw
from glowgrid._core.errors import shown
from glowgrid.bots.builtin import is_built_in
from glowgrid.description import known_game
from glowgrid.draw.palettes import palette_name
from glowgrid.games import GAMES, Game, load
from glowgrid.leds.settings import PlaySettings, Rules
from glowgrid.session.notices import say
from glowgrid.table import Table
from glowgrid.table.host import check_pace
from glowgrid.table.seats import HUMAN, fill
from glowgrid.table.storage import (
    SaveFile,
    SaveFolder,
    Untrusted,
    has_seats,
    private_path,
    read_table,
    warn_of_lost_seats,
)

_NOTE = "play"
_SAVED_FLAGS = ("palette", "pace", "seats", "players", "rules")
"""A save never opens a network or a device by itself, so it keeps no flag that would."""


@dataclass(frozen=True)
class PlayRequest:
    """The flags of `glowgrid play`, by their names. Those that were not given are None or false."""

    game: str | None
    resume: bool
    seats: str | None
    setup: str | None
    seed: int | None
    pace: float | None
    palette: str | None
    save: str | None
    no_save: bool
    config: str | None
    display: list[str] | None
    control: list[str] | None
    no_terminal: bool
    web: bool
    host: str | None
    port: int | None
    rules_for: Callable[[str], dict[str, Any]]
    """Gives the rule flags as options for the game of this name, or refuses them."""
    read_game: Callable[[str], Game]
    """Reads a record from a file, or from standard input if the name is -."""


class Opened(NamedTuple):
    table: Table
    destination: SaveFolder | None


class Opener:
    """Opens the table that was asked for. Its save stays locked until `locks` is closed."""

    def __init__(self, request: PlayRequest, settings: PlaySettings, locks: ExitStack) -> None:
        self._request, self._locks = request, locks
        self.settings = settings
        """Once a game is open, these hold its saved flags, and the rule flags for later games."""
        self.asked_for = True
        """False for a new game that is only there because a board needs one."""
        self._players: int | None = None
        self._rules: dict[str, dict[str, Any]] = {}
        """The rule flags that are given now, by the name of their game."""

    def open(self, on_board: bool, links: Collection[str]) -> Opened:
        """`links` names the notes in which a save keeps the links of the pages to be served."""
        opened = self._open(on_board, links)
        self._keep_flags(opened.table)
        return opened

    def _keep_flags(self, table: Table) -> None:
        """A flag that is given now beats the save's, which beats the board's file."""
        request, flags = self._request, _saved_flags(table)
        for name in ("palette", "pace"):
            if getattr(request, name) is not None:
                flags[name] = getattr(self.settings, name)
        if request.seats is not None:
            flags |= {"seats": self.settings.seats, "players": None}
        if self._players is not None:
            flags["players"] = self._players
        if self._rules:
            flags["rules"] = _merged(flags.get("rules", {}), self._rules)
        rules = _merged(self.settings.rules, flags.get("rules", {}))
        self.settings = replace(replace(self.settings, **flags), rules=rules)
        if not all(map(is_built_in, flags.get("seats", ()))):
            del flags["seats"]  # a save never loads code by itself
        if flags:
            table.note(_NOTE, flags)

    def _open(self, on_board: bool, links: Collection[str]) -> Opened:
        request = self._request
        name = _game_name(request.game)
        if request.game is not None and name is None:
            if request.resume:
                raise ValueError("a file is carried on anyway; leave --resume out")
            return self._from_file(request.game)
        can_start = name is not None or on_board
        if not can_start and not request.resume:
            raise ValueError(f"say what to play: {', '.join(GAMES)}, a file, or --resume")
        new = name or self.settings.first_game
        if can_start:
            self._add_rules(new)
        if request.resume and (resumed := self._latest(name, links, rules_allowed=can_start)):
            return resumed
        if not can_start:
            raise ValueError(f"there is no unfinished game; start one with: glowgrid play {new}")
        if request.resume:
            say("There is no unfinished game to resume, so this is a new one.")
        self.asked_for = name is not None
        return self._saved_anew(self._seated(self.settings.new_game(new)))

    def _add_rules(self, name: str) -> None:
        settings, flags = self.settings, self._request.rules_for(name)
        self._players = flags.pop("players", None)
        self._rules = {name: flags} if flags else {}
        players = settings.players if self._players is None else self._players
        rules = _merged(settings.rules, self._rules)
        self.settings = replace(settings, players=players, rules=rules)

    def _from_file(self, name: str) -> Opened:
        game, path, save = self._request.read_game(name), Path(name), self._request.save
        self._add_rules(game.name)
        changed = _under_other_rules(game, self._request.rules_for(game.name))
        if name == "-" or not path.is_file():
            return self._saved_anew(self._seated(changed or game))
        if changed:  # that is another game, so the file is left as it is
            seats = self._read(path).view().seats if has_seats(path) else ()
            return self._saved_anew(self._seated(changed, path, [s.bot or HUMAN for s in seats]))
        in_place = save is not None and os.path.realpath(save) == os.path.realpath(path)
        # Saving there must lose nothing: no comments, no layout, and no board to play again.
        if in_place or has_seats(path) or (game.history and _is_as_we_write_it(path)):
            return self._carry_on(path, copy=save is not None and not in_place)
        return self._saved_anew(self._seated(game, path))

    def _latest(
        self, name: str | None, links: Collection[str], rules_allowed: bool
    ) -> Opened | None:
        for age, path in enumerate(SaveFolder().saved()):
            try:
                game = load(path)
                if name not in (None, game.name):
                    continue
                # Pages still wait on the last game's result, and only its save has their link.
                if game.over and not (age == 0 and links and _has_link(path, links)):
                    continue
                if panel := self.settings.panel:
                    draw.frame(game, panel)  # or a board that starts by itself never would
                read_table(path, None, (), None)
            except Untrusted:
                pass  # unless the user has named that code, this stops us below
            except (OSError, ValueError) as error:
                say(f"Passing over {path.name}: {error}")
                continue
            if not rules_allowed and self._request.rules_for(game.name):
                raise ValueError(f"a resumed game keeps its rules; to change them, play {path}")
            return self._carry_on(path, copy=self._request.save is not None)
        return None

    def _carry_on(self, path: Path, copy: bool) -> Opened:
        if not copy and not self._request.no_save:
            with suppress(OSError):  # a game that cannot be saved in its place goes in the folder
                if os.access(path, os.W_OK):
                    file = self._hold(SaveFile(path))
                    return Opened(self._read(path), SaveFolder(file))
        return self._saved_anew(self._read(path))

    def _read(self, path: Path) -> Table:
        if not has_seats(path):
            return self._seated(load(path), path)
        request, settings = self._request, self.settings
        setup = None if request.setup is None else settings.setup
        return read_table(path, request.seats, settings.seats, request.seed, setup)

    def _seated(self, game: Game, source: Path | None = None, seats: Sequence[str] = ()) -> Table:
        settings = self.settings
        table = Table(game, seats or settings.seats, seed=self._request.seed, setup=settings.setup)
        # A board or a record that somebody typed never had seats to lose.
        if source and (private_path(source).exists() or _is_as_we_write_it(source)):
            warn_of_lost_seats(table, source)
        return table

    def _saved_anew(self, table: Table) -> Opened:
        save = self._request.save
        file = None if save is None else self._hold(SaveFile.new(save))
        return Opened(table, None if self._request.no_save else SaveFolder(file))

    def _hold(self, file: SaveFile) -> SaveFile:
        self._locks.callback(file.close)
        return file


def _game_name(given: str | None) -> str | None:
    """None for a file. One that has a game's name is written as ./NAME."""
    if given is None or given in GAMES:
        return given
    if given.lower().endswith(".toml"):
        raise ValueError(f"a board's file needs a flag: glowgrid play --config {given}")
    if given == "-" or os.path.lexists(given):
        return None
    if name := known_game(given):
        return name
    raise ValueError(f"there is no game or file {shown(given)}; choose {' or '.join(GAMES)}")


def _under_other_rules(game: Game, rules: dict[str, Any]) -> Game | None:
    changed = game.with_options(**rules) if rules else game
    same = all(changed.options.get(rule) == game.options.get(rule) for rule in rules)
    return None if same else changed


def _merged(rules: Rules, changes: Rules) -> Rules:
    return {name: {**rules.get(name, {}), **changes.get(name, {})} for name in {*rules, *changes}}


def _saved_flags(table: Table) -> dict[str, Any]:
    try:
        saved = table.notes.get(_NOTE, {})
        flags = {name: saved[name] for name in _SAVED_FLAGS if name in saved}
        settings = PlaySettings(**flags)
        check_pace(settings.pace)
        palette_name(settings.palette)
        fill(settings.seats, settings.players or len(settings.seats))
        if isinstance(settings.seats, str) or not all(map(is_built_in, settings.seats)):
            raise ValueError("its seats are not a list of people and built-in bots")
        for name in settings.rules:
            replace(settings, panel=(16, 16)).new_game(name)
    except (TypeError, ValueError, LookupError, AttributeError) as error:
        say(f"Passing over the save's flags: {error}")
        return {}
    return flags


def _has_link(path: Path, links: Collection[str]) -> bool:
    return any(note in links for note in read_table(path, HUMAN, (), None).notes)


def _is_as_we_write_it(path: Path) -> bool:
    return path.read_bytes() == load(path).dumps().encode()
