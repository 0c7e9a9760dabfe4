"""The seats of one table, and which player each one is."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from glowgrid.table.seats import Occupant, Who, fill, occupy


@dataclass(frozen=True, repr=False)
class Seating:
    occupants: tuple[Occupant, ...]
    """By seat number."""
    order: tuple[int, ...]
    """The seat number of each player."""

    @classmethod
    def of(cls, seats: str | Sequence[Who], players: int, rng: random.Random) -> Self:
        everyone = enumerate(fill(seats, players))
        occupants = tuple(occupy(number, who, rng.getrandbits(64)) for number, who in everyone)
        return cls(occupants, tuple(range(players)))

    def __getitem__(self, player: int) -> Occupant:
        return self.occupants[self.order[player]]

    @property
    def people(self) -> list[int]:
        return [player for player in range(len(self.order)) if self[player].seat.human]

    def flipped(self, rng: random.Random) -> Self:
        """The coin flip picks player 1, and play goes round the table from there."""
        count = len(self.order)
        first = rng.randrange(count)
        return replace(self, order=tuple((first + step) % count for step in range(count)))

    def in_seat_order(self) -> Self:
        return replace(self, order=tuple(range(len(self.order))))

    def with_occupant(self, new: Occupant) -> Self:
        occupants = (new if old.seat.number == new.seat.number else old for old in self.occupants)
        return replace(self, occupants=tuple(occupants))
