"""Z-Bot Racers at a table: the steers on offer, and the words for its rules and moves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from glowgrid._core.names import COLOURS, STEERS
from glowgrid._core.native import aimed_squares, in_setup, last_drives, lost_turns, steer_to
from glowgrid._core.views import Preview
from glowgrid.bots import hint
from glowgrid.bots.hints import outlook, own_moves
from glowgrid.games import ZBot
from glowgrid.table.events import Event, Moved, TurnLost
from glowgrid.table.presenter import ADVISER, Advice, Presenter
from glowgrid.table.view import View
from glowgrid.text import counted

_CORNERS = {
    "open": "*Corners are open:* you can slip between two walls that touch only at a corner.",
    "solid": "*Corners are solid:* a diagonal step past the corner of a wall is a crash.",
}
_TURNS_OF_WARNING = 10
_MOVES_OF_ROUTE = 4  # a longer one crosses itself, and depends too much on the others
_COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}


class Steer(NamedTuple):
    """One of the nine candidate moves in a race."""

    name: str
    aim: str
    """The square that it aims at. An aim past the edge is on the edge."""
    move: Preview

    @property
    def label(self) -> str:
        return _direction(self.name).capitalize()

    @property
    def outcome(self) -> str:
        """What it would do, as a sentence with no full stop."""
        effect = _effect(self.move, "ends on") if self.move.legal else "would end on another bot"
        penalty = ", losing a turn" if self.move.legal and self.move.crashed else ""
        return f"{self.label} {effect}{penalty}"


def steers(game: ZBot) -> dict[str, Steer]:
    """The steers of the player to move, by name and in keypad order. Only a race has any."""
    aims = zip(STEERS, aimed_squares(game), strict=False)
    return {name: Steer(name, aim, game.preview(name)) for name, aim in aims}


def steers_by_square(game: ZBot) -> dict[str, Steer]:
    """Aims past the edge share its squares, so each square gets the best of its steers."""
    return {one.aim: one for one in steers(game).values() if steer_to(game, one.aim) == one.name}


def being_placed(game: ZBot) -> str | None:
    """The colour whose start is being picked."""
    if game.phase != "place":
        return None
    trial, action = game.copy(), game.legal_actions()[0]
    trial.play(action)
    return _colour_on(trial, game.action_name(action))


def _colour_on(game: ZBot, square: str) -> str:
    return COLOURS[[bot.at for bot in game.bots].index(square)]


def _direction(steer: str) -> str:
    """Spelt out, as W is also the mark of white."""
    return steer if steer == "coast" else "-".join(_COMPASS[letter] for letter in steer)


def _effect(move: Preview, arrives: str) -> str:
    scores = f"scores {move.points} and " if move.points else ""
    return f"{scores}{'crashes at' if move.crashed else arrives} {move.square}"


class ZBotPresenter(Presenter[ZBot]):
    GOAL = "Steer your racer over more points than anybody else, and try not to crash."
    RULES = (
        "Collect more points than anybody else. To set up, players take turns to shade the "
        "points, and then each picks where the next player starts.",
        "*Your bot keeps its velocity.* A steer changes it by one at most, across and up, and the "
        "bot then drives that far in a straight line.",
        "*A point that you drive over scores 1 and becomes a wall.* Hitting a wall or the edge is "
        "a *crash*: you stop dead and lose your next turn. You may drive over another bot, but "
        "not stop on it.",
    )

    def remarks(self) -> list[str]:
        options = self.game.options
        ending = "The race ends when the points are gone or walled off"
        if limit := options["idle_limit"]:
            moves = counted(limit, "move")
            ending += f", or at the *idle limit*: {moves} with no score, counting all players"
        return [_CORNERS[options["corners"]], f"{ending}."]

    def progress(self) -> str:
        if self.game.phase == "shade":
            return f"{self._left_to_shade()} left to shade"
        return f"{counted(len(self.game.points), 'point')} left"

    def countdown(self) -> str | None:
        game, limit = self.game, self.game.options["idle_limit"]
        left = limit - game.idle
        near = min(_TURNS_OF_WARNING * game.players, (limit + 1) // 2)
        if game.phase == "race" and 0 < left <= near:
            return f"Ends in {counted(left, 'move')} if nobody scores"
        return None

    def scores(self) -> Sequence[int]:
        return self.game.scores

    def _left_to_shade(self) -> int:
        game = self.game
        shading = game.phase == "shade"
        return game.players * game.options["shade"] - len(game.points) if shading else 0

    def details(self) -> dict[str, Any]:
        game = self.game
        drives = last_drives(game)
        history = () if drives else game.history
        return {
            "steers": [
                {"name": one.name, "label": one.label, "aim": one.aim, "outcome": one.outcome}
                | one.move._asdict()
                for one in steers(game).values()
            ],
            "landings": {square: steer.name for square, steer in steers_by_square(game).items()},
            "drives": [{"player": p, "start": at, **move._asdict()} for p, at, move in drives],
            "left_to_shade": self._left_to_shade(),
            "being_placed": being_placed(game),
            "picked": game.action_name(history[-1]) if history else None,
        }

    def advise(self, player: int) -> Advice:
        found = hint(self.game, ADVISER)
        route = own_moves(self.game, found.line)[:_MOVES_OF_ROUTE]
        return Advice(found.action, outlook(found), route)

    def paces(self, view: View) -> float:
        if in_setup(self.game):
            return 0.3
        moves = [event.preview for event in view.events if isinstance(event, Moved)]
        return 1 if moves and not (moves[0] and moves[0].points) else 2  # a new board, or a score

    def in_words(self, action: str) -> str:
        return _direction(action) if action in STEERS else action

    def events_of(self, player: int, action: int) -> list[Event]:
        game = self.game
        preview = None if in_setup(game) else game.preview(action)
        moved = Moved(player, game.action_name(action), preview)
        return [moved, *map(TurnLost, lost_turns(game, action))]

    def describe(self, move: Moved) -> str:
        if move.preview is not None:
            return _effect(move.preview, "drives to" if move.preview.path else "stays on")
        if move.action in self.game.points:
            return f"shades {move.action}"
        return f"starts {_colour_on(self.game, move.action)} on {move.action}"


PRESENTER = ZBotPresenter
