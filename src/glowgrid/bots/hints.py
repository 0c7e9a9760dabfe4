"""What the search makes of a position."""

from dataclasses import asdict, dataclass
from typing import Any, overload

from glowgrid._core.names import COLOURS, MAZE_ACTIONS, ZBOT_ACTIONS
from glowgrid._core.native import whole_number
from glowgrid.bots.builtin import Bot, check_unfinished
from glowgrid.games import Game, Maze, ZBot
from glowgrid.games.pickling import Fields
from glowgrid.text import player_labels

JSON_FORMAT = 1

_RESULTS = {0.0: "loss", 0.5: "tie", 1.0: "win"}
_WORTH_PRINTING = 0.005


@dataclass(frozen=True)
class ZBotHint(Fields):
    """A value is the mover's expected result: 1 for a win, 0.5 for a tie, 0 for a loss."""

    player: int
    action: int
    """The best action."""
    value: float
    proven: bool
    """Whether `value` is exact."""
    values: dict[str, float]
    """Each legal steer, best first. Empty before the race."""
    proven_steers: list[str]
    """The steers whose values are exact."""
    line: list[str]
    """The steers expected next, of all players, from the best one on."""

    def to_dict(self) -> dict[str, Any]:
        """What `glowgrid hint --json` prints."""
        best = ZBOT_ACTIONS[self.action]
        return {"format": JSON_FORMAT, "game": "zbot", "best": best, **asdict(self)}

    def __str__(self) -> str:
        verdict = f"a proven {_RESULTS[self.value]}" if self.proven else "an estimate"
        best = f"{COLOURS[self.player].capitalize()}'s best is {ZBOT_ACTIONS[self.action]}"
        lines = [f"{best}: value {self.value:.2f}, {verdict}."]
        if self.values:
            lines += ["", "steer  value"]
            for steer, value in self.values.items():
                proof = f"  proven {_RESULTS[value]}" if steer in self.proven_steers else ""
                lines.append(f"{steer:5}  {value:5.2f}{proof}")
            lines += ["", f"best line: {' '.join(self.line)}"]
        return "\n".join(lines)


@dataclass(frozen=True)
class MazeHint(Fields):
    """A mixed strategy for each player."""

    probabilities: list[dict[str, float]]
    """Per player: each action that it may play, likeliest first. They add up to 1."""
    values: list[float]
    """Each player's expected share of the win. A game that nobody wins is shared by all."""

    def best(self, player: int) -> int:
        """The player's likeliest action. Always playing it can be seen through."""
        player = whole_number(player, "player", 0, len(self.values) - 1)
        return MAZE_ACTIONS.index(next(iter(self.probabilities[player])))

    def to_dict(self) -> dict[str, Any]:
        """What `glowgrid hint --json` prints."""
        return {"format": JSON_FORMAT, "game": "maze", **asdict(self)}

    def __str__(self) -> str:
        lines = ["Pick at random, with these probabilities."]
        labels = player_labels(len(self.values))
        for label, value, mix in zip(labels, self.values, self.probabilities, strict=True):
            picks = [
                f"{name} {share:.0%}" for name, share in mix.items() if share > _WORTH_PRINTING
            ]
            lines.append(f"{label}  value {value:.2f}:  {'  '.join(picks)}")
        return "\n".join(lines)


ZBotHint.__module__ = MazeHint.__module__ = "glowgrid"


@overload
def hint(game: ZBot, bot: str | Bot = ..., seed: int | None = ...) -> ZBotHint: ...
@overload
def hint(game: Maze, bot: str | Bot = ..., seed: int | None = ...) -> MazeHint: ...
@overload
def hint(game: Game, bot: str | Bot = ..., seed: int | None = ...) -> ZBotHint | MazeHint: ...
def hint(game: Any, bot: str | Bot = "hard", seed: int | None = 0) -> ZBotHint | MazeHint:
    """Searches an unfinished game, with the budget of `bot`."""
    check_unfinished(game)
    searcher = bot if isinstance(bot, Bot) else Bot(bot, seed)
    if not searcher.recipe.searches:
        raise ValueError(f"{searcher.name} gives no hints; name a search, such as search:2s")
    if searcher.recipe.turned:
        raise ValueError(f"{searcher.name} gives no hints; name it without the ~")
    game = game.copy(history=False)
    if isinstance(game, Maze):
        probabilities, values = searcher._core.advice(game)
        return MazeHint([_likeliest_first(mix) for mix in probabilities], values)
    advice = searcher._core.advice(game)
    values, best = advice["values"], advice["action"]
    ranked = sorted(values, key=lambda steer: (steer != best, -values[steer]))
    advice["values"] = {ZBOT_ACTIONS[steer]: values[steer] for steer in ranked}
    for steers in ("proven_steers", "line"):
        advice[steers] = [ZBOT_ACTIONS[steer] for steer in advice[steers]]
    return ZBotHint(game.to_move, **advice)


def _likeliest_first(probabilities: list[float]) -> dict[str, float]:
    pairs = sorted(zip(MAZE_ACTIONS, probabilities, strict=True), key=lambda pair: -pair[1])
    return {name: probability for name, probability in pairs if probability}
