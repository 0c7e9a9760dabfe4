"""The [play] section of a board's file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from glowgrid import draw
from glowgrid.board.settings import Section
from glowgrid.bots import Bot
from glowgrid.bots.builtin import is_built_in
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import GAMES, Game
from glowgrid.table.host import DEFAULT_PACE, MAX_PACE
from glowgrid.table.lineup import Lineup
from glowgrid.table.seats import DEFAULT_SEATS, fill, is_human
from glowgrid.table.table import SETUPS

SECRETS = ("blind", "turns")
MAX_IDLE = 86_400
_ANY_COUNT = (0, 10**9)  # the game knows the real bounds


@dataclass(frozen=True)
class Settings:
    game: str | None = None
    lineup: Lineup = field(default_factory=Lineup)
    setup: str = SETUPS[0]
    pace: float = DEFAULT_PACE
    palette: str = draw.PALETTES[0]
    idle_seconds: float = 120
    secrets: str = SECRETS[0]


def read(section: Section) -> Settings:
    """Checks every key, but loads no bot of the user's."""
    usual, most = Settings(), max(game.max_players for game in DESCRIPTIONS.values())
    seats = section.texts("seats", list(DEFAULT_SEATS))
    players = section.integer("players", 2, most, None)
    with _blaming(section, "seats"):
        fill(seats, players or most)
        for who in seats:
            if is_built_in(who) and not is_human(who):
                Bot(who)
    rules = {name: _rules(section, kind) for name, kind in GAMES.items()}
    settings = Settings(
        game=section.choice("game", tuple(GAMES), None),
        lineup=Lineup(seats, players, rules),
        setup=section.choice("setup", SETUPS, usual.setup),
        pace=section.number("pace", 0, MAX_PACE, usual.pace),
        palette=section.choice("palette", draw.PALETTES, usual.palette),
        idle_seconds=section.number("idle-seconds", 0, MAX_IDLE, usual.idle_seconds),
        secrets=section.choice("secrets", SECRETS, usual.secrets),
    )
    section.finish()
    return settings


def _rules(section: Section, kind: type[Game]) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for name, usual in kind().options.items():
        key = name.replace("_", "-")
        value: object
        if name == "players":
            continue
        if isinstance(usual, bool):
            value = section.flag(key, None)
        elif isinstance(usual, int):
            value = section.integer(key, *_ANY_COUNT, None)
        else:
            value = section.text(key, None)
        if value is not None:
            rules[name] = value
            with _blaming(section, key):
                Lineup(rules={kind.name: rules}, panel=(16, 16)).game(kind.name)
    return rules


@contextmanager
def _blaming(section: Section, key: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise section.error(key, str(error)) from None
