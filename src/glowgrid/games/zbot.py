"""Z-Bot Racers."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from glowgrid._core.native import ZBotCore, play_at_random, whole_number
from glowgrid.description import ZBOT
from glowgrid.games.base import Game
from glowgrid.games.seeds import MAX_INDEX, seed_or_fresh
from glowgrid.record.zbot import zbot_text


class ZBot(ZBotCore, Game):
    """A game of Z-Bot Racers, which starts with the shading.

    It takes 2 to 8 `players`, who each `shade` some squares. `size` is (width, height), "16x12",
    or one number for a square board. With `corners` "open" a bot may slip between two walls that
    touch at a corner, and with "solid" it may not. The game ends after `idle_limit` moves with no
    score, unless that is 0.
    """

    name, ends = ZBOT.name, ZBOT.ends

    @classmethod
    def random(cls, seed: int | None = None, *, index: int = 0, **options: Any) -> Self:
        """A game that is shaded and placed like game `index` of a simulation with this seed.

        The game's `seed` keeps the seed, which is fresh unless one is given.
        """
        game = cls(**options)
        game.seed = seed_or_fresh(seed)
        play_at_random(game, game.seed, whole_number(index, "index", 0, MAX_INDEX), True)
        return game

    @classmethod
    def from_position(
        cls,
        bots: Sequence[str],
        points: Iterable[str],
        walls: Iterable[str] = (),
        *,
        velocities: Iterable[Sequence[int]] | None = None,
        scores: Iterable[int] | None = None,
        stunned: Iterable[int] = (),
        turn: int = 0,
        idle: int = 0,
        **options: Any,
    ) -> Self:
        """A race from any possible position. Squares are names, and players count from 0."""
        game = cls(**{"players": len(bots), **options, "shade": 1})
        game._start_race(bots, points, walls, velocities, scores, stunned, turn, idle)
        return game

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.name,
            "phase": self.phase,
            "to_move": self.to_move,
            "points": self.points,
            "walls": self.walls,
            "legal": [self.action_name(action) for action in self.legal_actions()],
            "bots": [bot._asdict() | {"velocity": list(bot.velocity)} for bot in self.bots],
            "end": self.end,
            "winners": self.winners,
        }

    def __str__(self) -> str:
        return zbot_text(self)

    def _position(self) -> dict[str, Any]:
        if self.phase in ("shade", "place"):
            return {"picks": self._picks()}
        bots = self.bots
        return {
            "bots": [bot.at for bot in bots],
            "points": self.points,
            "walls": self.walls,
            "velocities": [bot.velocity for bot in bots],
            "scores": self.scores,
            "stunned": [player for player, bot in enumerate(bots) if bot.stunned],
            "turn": self.to_move or 0,
            "idle": self.idle,
        }

    def _restore(self, options: dict[str, Any], position: dict[str, Any]) -> None:
        if "picks" in position:
            ZBotCore.__init__(self, **options)
            for square in position["picks"]:
                self.play(square)
            self.clear_history()
        else:
            options = options | {"shade": 1}  # fits any board, and no longer matters
            ZBotCore.__init__(self, **options)
            self._start_race(**position)

    def _change_options(self, changes: dict[str, Any]) -> None:
        before, position = self.options, self._position()
        if "picks" not in position:
            changes = changes | {"shade": 1}  # the shading is done
        after = ZBotCore(**before | changes).options
        for option in ("players", "size", "shade"):
            if position.get("picks") != [] and option in before and after[option] != before[option]:
                raise ValueError(f"the position has {option} {before[option]}, not {after[option]}")
        self._restore(after, position)

    def _resumable(self) -> Self:
        """The end forgets whose turn is next, so the last move is played again with no limit."""
        if not self.history:
            raise ValueError(
                "the game is over (idle), and without its moves nobody is next; "
                "change idle-limit in the record itself"
            )
        game: Self = self.copy()
        action = game.undo()
        game._change_options({"idle_limit": 0})
        game.play(action)
        game.clear_history()
        return game


def length_of(game: ZBot) -> int:
    """The length of the history, in the unit that runs count."""
    return sum(action < ZBOT.play_actions for action in game.history)
