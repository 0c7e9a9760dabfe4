"""How new games are made: their seats, their rules, and a size that suits the panels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from glowgrid import draw
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Maze, ZBot, game_class
from glowgrid.table.seats import DEFAULT_BOT, DEFAULT_SEATS, HUMAN, fill, is_human


@dataclass(frozen=True)
class Lineup:
    seats: Sequence[str] = DEFAULT_SEATS
    players: int | None = None
    """None gives a player for each seat, and two at least."""
    rules: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The options of each game, by its name."""
    panel: tuple[int, int] | None = None
    """What fits every display."""

    def game(self, name: str, players: int | None = None) -> ZBot | Maze:
        kind, rules = game_class(name), dict(self.rules.get(name, {}))
        rules["players"] = players or self.players or max(2, len(self.seats))
        if kind is ZBot and self.panel:
            size = ZBot(size=rules["size"], shade=1).size if "size" in rules else self.panel
            rules = draw.zbot_options(size, rules["players"]) | rules
        return kind(**rules)

    @property
    def people(self) -> int:
        return sum(map(is_human, fill(self.seats, self.players or max(2, len(self.seats)))))

    def for_people(self, name: str, people: int) -> tuple[ZBot | Maze, list[str]]:
        """A game and its seats for this many people, with as little changed as can be."""
        players = min(
            max(people, self.players or len(self.seats), 2), DESCRIPTIONS[name].max_players
        )
        seats = list(self.seats[:players])
        if sum(map(is_human, fill(seats, players))) != people:
            bots = [who for who in self.seats if not is_human(who)] or [DEFAULT_BOT]
            seats = ([HUMAN] * people + bots)[:players]
        return self.game(name, players), seats
