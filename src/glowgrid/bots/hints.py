"""What a search makes of a position."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from itertools import groupby
from typing import Any

from glowgrid._core.names import COLOURS, MAZE_ACTIONS, ZBOT_ACTIONS
from glowgrid._core.native import BotCore, whole_number
from glowgrid._core.views import Preview
from glowgrid.games import Maze, ZBot
from glowgrid.games.pickling import Fields
from glowgrid.text import player_labels

JSON_FORMAT = 1

_RESULTS = {0.0: "loss", 0.5: "tie", 1.0: "win"}
_WORTH_PRINTING = 0.005
_WIDTH = 80


@dataclass(frozen=True)
class ZBotHint(Fields):
    """A value is the mover's expected result: 1 for a win, 0.5 for a tie, 0 for a loss.

    A lead is the mover's final score less the best of the others'. Only `deep` gives chances and
    leads; from `search` they are None or empty.
    """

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
    route: list[str] = field(default_factory=list)
    """The square on which each of the mover's own steers in `line` ends."""
    win: float | None = None
    """The chance of a win after the best action. With `tie` and `loss` it adds up to 1."""
    tie: float | None = None
    loss: float | None = None
    lead: float | None = None
    """The expected lead after the best action, in points."""
    proven_lead: bool = False
    """Whether `lead` is exact."""
    leads: dict[str, float] = field(default_factory=dict)
    """The expected lead after each legal steer."""

    def to_dict(self) -> dict[str, Any]:
        """What `glowgrid hint --json` prints."""
        best = ZBOT_ACTIONS[self.action]
        return {"format": JSON_FORMAT, "game": "zbot", "best": best, **asdict(self)}

    def __str__(self) -> str:
        colour = COLOURS[self.player]
        lines = [f"{colour.capitalize()}'s best is {ZBOT_ACTIONS[self.action]}: {outlook(self)}."]
        if self.values:
            lines += ["", "steer  value" + "   lead" * bool(self.leads)]
            for steer, value in self.values.items():
                lead = f"  {self.leads[steer]:+z5.1f}" if self.leads else ""
                proof = f"  proven {_RESULTS[value]}" if steer in self.proven_steers else ""
                lines.append(f"{steer:5}  {value:5.2f}{lead}{proof}")
            lines += ["", _paragraph("best line: ", self.line)]
        if self.route:
            lines.append(_paragraph(f"{colour}'s route: ", self.route))
        return "\n".join(lines)


def outlook(advice: ZBotHint) -> str:
    """What it expects, and whether that is proven, in a few words."""
    if advice.lead is None:
        verdict = f"a proven {_RESULTS[advice.value]}" if advice.proven else "an estimate"
        return f"value {advice.value:.2f}, {verdict}"
    lead = f"lead about {advice.lead:+z.1f}"
    if not advice.proven:
        chances = {"win": advice.win, "tie": advice.tie, "loss": advice.loss}
        shares = ", ".join(f"{result} {chance:.0%}" for result, chance in chances.items())
        return f"{shares}, {lead}; not proven"
    verdict = f"a proven {_RESULTS[advice.value]}"
    if advice.proven_lead:
        return f"{verdict}, by {abs(advice.lead):.0f}" if advice.lead else verdict
    return f"{verdict}, {lead}"


def own_moves(game: ZBot, line: Sequence[str]) -> list[Preview]:
    """What the player to move does in a line of all players' steers."""
    played, moves = game.copy(history=False), []
    for steer in line:
        if played.to_move == game.to_move:
            moves.append(played.preview(steer))
        played.play(steer)
    return moves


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
        is_mixed = any(len(mix) > 1 for mix in self.probabilities)
        heading = "Pick at random, with these probabilities" if is_mixed else "Play these actions"
        lines = [f"{heading}. The values are estimates."]
        labels = player_labels(len(self.values))
        for label, value, mix in zip(labels, self.values, self.probabilities, strict=True):
            lines.append(_paragraph(f"{label}  value {value:.2f}:  ", _picks(mix), "  "))
        return "\n".join(lines)


def _picks(mix: dict[str, float]) -> list[str]:
    """Actions that are equally likely are listed together."""
    likely = [name for name, share in mix.items() if share > _WORTH_PRINTING]
    picks = []
    for share, group in groupby(likely, lambda name: f"{mix[name]:.0%}"):
        names = sorted(group)
        picks.append(f"{' '.join(names)} {share}" + " each" * (len(names) > 1))
    return picks


def _paragraph(heading: str, words: Sequence[str], gap: str = " ") -> str:
    indent = " " * len(heading)
    return textwrap.fill(gap.join(words), _WIDTH, initial_indent=heading, subsequent_indent=indent)


def ask_for_hint(core: BotCore, game: Any) -> ZBotHint | MazeHint:
    game = game.copy(history=False)
    if isinstance(game, Maze):
        probabilities, values = core.advice(game)
        return MazeHint([_likeliest_first(mix) for mix in probabilities], values)
    advice = core.advice(game)
    values, leads, best = advice["values"], advice.get("leads", {}), advice["action"]
    ranked = sorted(values, key=lambda steer: (steer != best, -values[steer], -leads.get(steer, 0)))
    for figures in {"values", "leads"} & advice.keys():
        advice[figures] = {ZBOT_ACTIONS[steer]: advice[figures][steer] for steer in ranked}
    for steers in ("proven_steers", "line"):
        advice[steers] = [ZBOT_ACTIONS[steer] for steer in advice[steers]]
    route = [move.square for move in own_moves(game, advice["line"])]
    return ZBotHint(game.to_move, route=route, **advice)


def _likeliest_first(probabilities: list[float]) -> dict[str, float]:
    pairs = sorted(zip(MAZE_ACTIONS, probabilities, strict=True), key=lambda pair: -pair[1])
    return {name: probability for name, probability in pairs if probability}
