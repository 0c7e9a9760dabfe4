"""Which game `glowgrid play` opens, and where it is saved."""

import os
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from glowgrid import draw
from glowgrid._core.errors import shown
from glowgrid.cli.parsing import read_game
from glowgrid.cli.playing.notices import say
from glowgrid.cli.rules import rule_options
from glowgrid.description import known_game
from glowgrid.games import GAMES, Maze, ZBot, load
from glowgrid.leds.settings import Settings
from glowgrid.table import Table
from glowgrid.table.private import Untrusted
from glowgrid.table.save_file import (
    SaveFile,
    has_seats,
    private_path,
    read_table,
    warn_of_lost_seats,
)
from glowgrid.table.saving import Destination
from glowgrid.table.seats import HUMAN
from glowgrid.table.shelf import Shelf

SMALLEST_GOOD_RACE = 8


@dataclass
class Opening:
    table: Table
    destination: Destination | None
    settings: Settings
    """With the rule flags, for the games that follow."""
    asked_for: bool = True
    """False for a new game that is only there because a board needs one."""


class Opener:
    """A save stays locked until `locks` is closed."""

    def __init__(self, given: Namespace, settings: Settings, locks: ExitStack) -> None:
        self._given, self._settings, self._locks = given, settings, locks
        self._shelf = Shelf()

    def open(self, on_board: bool) -> Opening:
        given = self._given
        name = _game_name(given.game)
        if given.game is not None and name is None:
            if given.resume:
                raise ValueError("a file is carried on anyway; leave --resume out")
            return self._from_file(given.game)
        can_start = name is not None or on_board
        if not can_start and not given.resume:
            raise ValueError(f"say what to play: {', '.join(GAMES)}, a file, or --resume")
        new = name or self._settings.game or self._usual_game()
        if can_start:
            self._add_rules(new)
        if given.resume and (resumed := self._latest(name, rules_allowed=can_start)):
            return resumed
        if not can_start:
            raise ValueError("there is no unfinished game; start one with: glowgrid play zbot")
        if given.resume:
            say("There is no unfinished game to resume, so this is a new one.")
        return replace(self._new(self._settings.lineup.game(new)), asked_for=name is not None)

    def _usual_game(self) -> str:
        panel = self._settings.lineup.panel
        return Maze.name if panel and 5 <= min(panel) < SMALLEST_GOOD_RACE else ZBot.name

    def _add_rules(self, name: str) -> None:
        lineup, flags = self._settings.lineup, rule_options(self._given, name)
        players = flags.pop("players", lineup.players)
        rules = {**lineup.rules, name: {**lineup.rules.get(name, {}), **flags}}
        self._settings = replace(
            self._settings, lineup=replace(lineup, players=players, rules=rules)
        )

    def _new(self, game: ZBot | Maze, seats: Sequence[str] = ()) -> Opening:
        return self._saved_anew(self._seated(game, seats))

    def _seated(self, game: ZBot | Maze, seats: Sequence[str] = ()) -> Table:
        seats = seats or self._settings.lineup.seats
        return Table(game, seats, seed=self._given.seed, setup=self._settings.setup)

    def _saved_anew(self, table: Table) -> Opening:
        given = self._given
        file = None if given.save is None else self._hold(SaveFile.new(given.save))
        return Opening(
            table, None if given.no_save else self._shelf.destination(file), self._settings
        )

    def _from_file(self, name: str) -> Opening:
        game, path, save = read_game(name), Path(name), self._given.save
        assert isinstance(game, ZBot | Maze)
        on_disk = name != "-" and path.is_file()
        if changed := _under_other_rules(game, rule_options(self._given, game.name)):
            # That is another game, so the file is left as it is.
            seats = self._read(path).view().seats if on_disk and has_seats(path) else ()
            opening = self._new(changed, [seat.bot or HUMAN for seat in seats])
            if on_disk and _looks_saved(path, game):
                warn_of_lost_seats(opening.table, path)
            return opening
        if not on_disk:
            return self._new(game)
        in_place = save is not None and os.path.realpath(save) == os.path.realpath(path)
        if in_place or has_seats(path) or _is_ours(path, game):
            return self._carry_on(path, copy=save is not None and not in_place)
        opening = self._new(game)
        if _looks_saved(path, game):
            warn_of_lost_seats(opening.table, path)
        return opening

    def _latest(self, name: str | None, rules_allowed: bool) -> Opening | None:
        for path in self._shelf.saved():
            try:
                game = load(path)
                if game.over or name not in (None, game.name):
                    continue
                if panel := self._settings.lineup.panel:
                    draw.frame(game, panel)  # or a board that starts by itself never would
                read_table(path, None, (), None)
            except Untrusted:
                pass  # unless the user has named that code, this stops us below
            except (OSError, ValueError) as error:
                say(f"Passing over {path.name}: {error}")
                continue
            if not rules_allowed and rule_options(self._given, game.name):
                raise ValueError(f"a resumed game keeps its rules; to change them, play {path}")
            return self._carry_on(path, copy=self._given.save is not None)
        return None

    def _carry_on(self, path: Path, copy: bool) -> Opening:
        if not copy and not self._given.no_save:
            with suppress(OSError):  # a game that cannot be saved in its place goes on the shelf
                if os.access(path, os.W_OK):
                    file = self._hold(SaveFile(path))
                    return Opening(self._read(path), self._shelf.destination(file), self._settings)
        return self._saved_anew(self._read(path))

    def _read(self, path: Path) -> Table:
        if not has_seats(path):
            table = self._seated(game := load(path))
            if _looks_saved(path, game):
                warn_of_lost_seats(table, path)
            return table
        return read_table(path, self._given.seats, self._settings.lineup.seats, self._given.seed)

    def _hold(self, file: SaveFile) -> SaveFile:
        self._locks.callback(file.close)
        return file


def _game_name(given: str | None) -> str | None:
    """None for a file. One that is called zbot or maze is written ./maze."""
    if given is None or given in GAMES:
        return given
    if given.lower().endswith(".toml"):
        raise ValueError(f"a board's file needs a flag: glowgrid play --config {given}")
    if given == "-" or os.path.lexists(given):
        return None
    if name := known_game(given):
        return name
    raise ValueError(f"there is no game or file {shown(given)}; choose {' or '.join(GAMES)}")


def _under_other_rules(game: ZBot | Maze, rules: dict[str, Any]) -> ZBot | Maze | None:
    changed = game.with_options(**rules) if rules else game
    same = all(changed.options.get(rule) == game.options.get(rule) for rule in rules)
    return None if same else changed


def _looks_saved(path: Path, game: ZBot | Maze) -> bool:
    """Whether this may be a save, and not a board or a record that somebody typed."""
    return private_path(path).exists() or path.read_bytes() == game.dumps().encode()


def _is_ours(path: Path, game: ZBot | Maze) -> bool:
    """Whether saving there loses nothing: no comments, no layout, and no board to play again."""
    return bool(game.history) and path.read_bytes() == game.dumps().encode()
