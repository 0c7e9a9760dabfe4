"""The private file's text: who sits where, and the choices that are still secret."""

import hashlib
import json
import operator
import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from glowgrid._core.errors import shown
from glowgrid.bots.builtin import is_built_in
from glowgrid.games import Maze, ZBot
from glowgrid.table.seating import Seating
from glowgrid.table.seats import HUMAN, Who, fill, is_human
from glowgrid.table.table import Table

FORMAT = 1
MAX_BOT_NAME = 500


@dataclass(frozen=True, repr=False)
class Snapshot:
    """Everything that a save holds. Taking one is quick; its texts are made later."""

    number: int
    """Counts the games of the table."""
    game: ZBot | Maze
    seating: Seating
    choices: dict[int, int]
    setup: str
    begun: bool
    """Whether there is anything to lose."""
    notes: dict[str, Any]

    @classmethod
    def of(cls, table: Table) -> "Snapshot":
        with table._lock:
            match = table._match
            game, choices, seating = match.game.copy(), dict(match.choices), table._seating
            chosen = any(seating[player].seat.human for player in choices)
            begun = match.moved or chosen
            return cls(table._games, game, seating, choices, table._setup, begun, table._notes)

    def texts(self) -> tuple[str, str]:
        """The record and the private file, which changes only with seats and choices."""
        record = self.game.dumps()
        seats = [
            {
                "who": one.seat.bot or HUMAN,
                "name": one.seat.name,
                "private": json.loads(one.private),
            }
            for one in self.seating.occupants
        ]
        fields = {"format": FORMAT, "setup": self.setup, "seats": seats}
        fields["order"] = self.seating.order
        if self.notes:
            fields["notes"] = self.notes
        if self.choices:
            fields["record"] = _digest(record)
            fields["choices"] = [
                self.game.action_name(self.choices[player]) if player in self.choices else None
                for player in range(self.game.players)
            ]
        return record, json.dumps(fields, indent=1) + "\n"


class Refused(ValueError):
    """The private file cannot be followed."""


class Untrusted(Refused):
    """The private file names code that the user has not."""


def restore(
    game: ZBot | Maze,
    text: str,
    seats: str | Sequence[Who] | None,
    trusted: Collection[Who],
    seed: int | None,
) -> Table:
    """The table that was saved. `seats` replace the saved ones.

    The file can name code of the user's only if that is among the `trusted`.
    """
    given = None if seats is None else fill(seats, game.players)
    if given is not None:
        Table(game, given)  # so that a mistake in these is not blamed on the file
    try:
        return _restore(game, json.loads(text), given, trusted, seed)
    except Refused:
        raise
    except (ValueError, TypeError, LookupError, RecursionError):
        raise Refused("it is damaged or from another game; delete it to play on") from None


def _restore(
    game: ZBot | Maze,
    fields: Any,
    given: list[Who] | None,
    trusted: Collection[Who],
    seed: int | None,
) -> Table:
    if fields["format"] != FORMAT:
        raise Refused(f"it has format {shown(fields['format'])}; upgrade glowgrid to read it")
    saved, order = fields["seats"], tuple(map(operator.index, fields["order"]))
    if len(saved) != game.players or sorted(order) != list(range(game.players)):
        raise ValueError
    table = Table(game, HUMAN, seed=seed, setup=fields["setup"])
    for number, who in enumerate(given or _safe([seat["who"] for seat in saved], trusted)):
        seat = saved[number]
        if who == seat["who"] or (is_human(who) and is_human(seat["who"])):
            table.sit(number, who, name=seat["name"], private=seat["private"])
        else:
            table.sit(number, who)
    table._seating = replace(table._seating, order=order)
    table._notes = dict(fields.get("notes", {}))
    # After a cut between the two writes, the record already holds the step of these choices.
    if isinstance(game, Maze) and fields.get("record") == _digest(game.dumps()):
        for player, action in enumerate(fields["choices"]):
            if action is not None:
                table._play(player, action)
    return table


def _safe(saved: list[Any], trusted: Collection[Who]) -> list[Who]:
    for who in saved:
        if not isinstance(who, str) or not who.isprintable() or len(who) > MAX_BOT_NAME:
            raise ValueError
    for who in saved:
        if not is_built_in(who) and who not in trusted:
            raise Untrusted(
                f"it would run the code {who!r}; if you trust that, "
                f"name the seats yourself, as in --seats {shlex.quote(','.join(saved))}"
            )
    return saved


def _digest(record: str) -> str:
    return hashlib.sha256(record.encode()).hexdigest()
