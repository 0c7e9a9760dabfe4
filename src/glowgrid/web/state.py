"""A view as the page draws it. It is made from views alone, so it can hold no secret choice."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from glowgrid._core.names import COLOURS, MAZE_CENTRE, STEERS
from glowgrid.draw import palettes as ink
from glowgrid.draw.frames import board_size
from glowgrid.draw.moves import landings, steers_by_square
from glowgrid.games import Maze, ZBot
from glowgrid.table import View, briefing, events
from glowgrid.text import status

NEWS_LINES = 12


class Story:
    """What a view alone does not tell: the latest news, and the seats played from elsewhere."""

    def __init__(self) -> None:
        self.news = deque[dict[str, Any]](maxlen=NEWS_LINES)
        self.played_locally: set[int] = set()
        self._count = 0

    def hear(self, view: View) -> None:
        for event in view.events:
            if isinstance(event, events.Started | events.Undone):
                self.news.clear()
            if isinstance(event, events.Seated):
                self.played_locally.discard(view.seats[event.player].number)
            elif isinstance(event, events.Moved | events.Ready):
                seat = view.seats[event.player]
                if seat.human and not seat.remote:
                    self.played_locally.add(seat.number)
            if not isinstance(event, events.Trouble):
                self._count += 1
                kind, text = type(event).__name__, events.describe(event, view)
                self.news.append({"id": self._count, "kind": kind, "text": text})


def state(view: View, story: Story, seat_states: Mapping[int, str]) -> dict[str, Any]:
    game = view.game
    return {
        "turn": str(view.turn),
        "title": briefing.TITLES[game.name],
        "credit": briefing.CREDITS[game.name],
        "rules": [briefing.runs(paragraph) for paragraph in briefing.paragraphs(game)],
        "progress": briefing.progress(game),
        "status": status(game),
        "size": board_size(game),
        "game": game.to_dict(),
        **(_maze(game) if isinstance(game, Maze) else _zbot(game)),
        "players": [
            {
                "seat": seat.number,
                "colour": COLOURS[player],
                "name": seat.name or seat.bot,
                "state": seat_states[seat.number],
                "local": seat.number in story.played_locally,
                "waiting": player in view.waiting,
                "ready": player in view.ready,
            }
            for player, seat in enumerate(view.seats)
        ],
        "news": list(story.news),
        "troubles": view.troubles,
    }


def colours(palette: str) -> dict[str, list[str]]:
    """The LEDs' own, so that the two pictures of a game can be matched at a glance."""
    inks = [f"#{bytes(rgb).hex()}" for rgb in ink.colours(palette).tolist()]
    return {"players": inks[ink.PLAYER : ink.SOFT], "heights": inks[ink.HEIGHT : ink.NUMERAL]}


def _zbot(game: ZBot) -> dict[str, Any]:
    aims = zip(STEERS, landings(game, game.bots), strict=False)
    drives = game._last_drives()
    history = () if drives else game.history
    return {
        "steers": [{"name": name, "aim": aim, **move._asdict()} for name, (aim, move) in aims],
        "landings": steers_by_square(game),
        "drives": [{"player": p, "start": start, **move._asdict()} for p, start, move in drives],
        "picked": game.action_name(history[-1]) if history else None,
    }


def _maze(game: Maze) -> dict[str, Any]:
    return {"centre": MAZE_CENTRE, "last": _last_step(game)}


def _last_step(game: Maze) -> dict[str, Any] | None:
    back = game._step_back()
    if back is None:
        return None
    before, actions = back
    names = [game.action_name(action) for action in actions]
    return {"step": before.phase, "actions": names, "cubes": before.cubes}
