"""How games are set up: the [play] section of a board's file, which flags may override."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from glowgrid import draw
from glowgrid.board.settings import Section, Size
from glowgrid.bots import Bot
from glowgrid.bots.builtin import is_built_in, tidy
from glowgrid.bots.revisions import LEVELS
from glowgrid.description import DESCRIPTIONS, Description
from glowgrid.games import GAMES, Game
from glowgrid.leds.scene import scene
from glowgrid.table.host import DEFAULT_PACE, MAX_PACE
from glowgrid.table.seats import DEFAULT_BOT, DEFAULT_SEATS, HUMAN, fill, is_human
from glowgrid.table.table import SETUPS

SECRETS = ("blind", "turns")
MAX_IDLE = 86_400
_ANY_COUNT = (0, 10**9)  # the game knows the real bounds

Rules: TypeAlias = Mapping[str, Mapping[str, Any]]
"""The options of each game, by its name."""


@dataclass(frozen=True)
class PlaySettings:
    """The seats, rules and pace of new games, and how a board behaves between them."""

    game: str | None = None
    seats: Sequence[str] = DEFAULT_SEATS
    players: int | None = None
    """None gives a player for each seat, and two at least."""
    rules: Rules = field(default_factory=dict)
    panel: Size | None = None
    """The size that fits every display."""
    setup: str = SETUPS[0]
    pace: float = DEFAULT_PACE
    palette: str = draw.PALETTES[0]
    idle_seconds: float = 120
    secrets: str = "turns"
    level: str = DEFAULT_BOT
    """It fills the places that people leave, if `seats` names no bot."""

    @property
    def first_game(self) -> str:
        """The game to start with if the user names none."""
        side = min(self.panel or [0])
        suited = [name for name in GAMES if side >= scene(name).SMALLEST_GOOD_SIDE]
        return self.game or [*suited, *GAMES][0]

    @property
    def people(self) -> int:
        return sum(map(is_human, fill(self.seats, self.players or max(2, len(self.seats)))))

    def new_game(self, name: str, players: int | None = None) -> Game:
        players = players or self.players or max(2, len(self.seats))
        options = {"players": players, **self.rules.get(name, {})}
        if self.panel:
            options = scene(name).options_for(self.panel, options)
        return GAMES[name](**options)

    def at_level(self, level: str) -> "PlaySettings":
        seats = [level if tidy(who) in LEVELS else who for who in self.seats]
        return replace(self, seats=seats, level=level)

    def for_people(self, name: str, people: int) -> tuple[Game, list[str]]:
        """A game and its seats for this many people, with as little changed as can be."""
        players = min(
            max(people, self.players or len(self.seats), 2), DESCRIPTIONS[name].max_players
        )
        seats = list(self.seats[:players])
        if sum(map(is_human, fill(seats, players))) != people:
            bots = [who for who in self.seats if not is_human(who)] or [self.level]
            seats = ([HUMAN] * people + bots)[:players]
        return self.new_game(name, players), seats


def read(section: Section) -> PlaySettings:
    """Checks every key, but loads no bot of the user's."""
    usual, most = PlaySettings(), max(game.max_players for game in DESCRIPTIONS.values())
    seats = section.texts("seats", list(DEFAULT_SEATS))
    players = section.integer("players", 2, most, None)
    with _blaming(section, "seats"):
        fill(seats, players or most)
        for who in seats:
            if is_built_in(who) and not is_human(who):
                Bot(who)
    rules = {name: _rules(section, game) for name, game in DESCRIPTIONS.items()}
    settings = PlaySettings(
        game=section.choice("game", tuple(GAMES), None),
        seats=seats,
        players=players,
        rules=rules,
        setup=section.choice("setup", SETUPS, usual.setup),
        pace=section.number("pace", 0, MAX_PACE, usual.pace),
        palette=section.choice("palette", draw.PALETTES, usual.palette),
        idle_seconds=section.number("idle-seconds", 0, MAX_IDLE, usual.idle_seconds),
        secrets=section.choice("secrets", SECRETS, usual.secrets),
    )
    section.finish()
    return settings


def _rules(section: Section, game: Description) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for option in game.options:
        value: object
        if option.name == "players":
            continue
        if option.kind == "switch":
            value = section.flag(option.key, None)
        elif option.kind in ("number", "limit"):
            value = section.integer(option.key, *_ANY_COUNT, None)
        else:
            value = section.text(option.key, None)
        if value is not None:
            rules[option.name] = value
            with _blaming(section, option.key):
                PlaySettings(rules={game.name: rules}, panel=(16, 16)).new_game(game.name)
    return rules


@contextmanager
def _blaming(section: Section, key: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise section.error(key, str(error)) from None
