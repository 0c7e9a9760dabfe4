"""What is shown for a moment before the present position: moves that travel, and calls."""

from collections import deque
from dataclasses import dataclass, replace

from glowgrid import draw
from glowgrid.draw import palettes as ink
from glowgrid.leds.pictures import Icon, Picture, Shot
from glowgrid.table import View, events

FRAME = 1 / 60
DRIVE, CRASH, SCORES, CALL, STEP, REFUSAL = 0.35, 0.6, 0.8, 0.5, 0.8, 0.25
MAX_BEHIND = 1.0
"""Seconds of scenes that may wait. Beyond that the LEDs skip ahead, to keep up with the table."""


@dataclass(frozen=True)
class _Scene:
    picture: Picture
    seconds: float
    moves: bool = False


class Reel:
    def __init__(self) -> None:
        self._scenes: deque[_Scene] = deque()
        self._began: float | None = None

    def skip(self) -> None:
        self._scenes.clear()
        self._began = None

    def follow(self, view: View) -> None:
        """Adds the scenes for a view's events."""
        for event in view.events:
            match event:
                case events.Started() | events.Undone():
                    self.skip()
                case events.Moved(preview=move) if move is not None:
                    self._catch_up()
                    self._add(view, CRASH if move.crashed else DRIVE, draw.View(), moves=True)
                    if move.points and not view.game.over:
                        self._add(view, SCORES, draw.View(scores=True))
                case events.Go():
                    self._catch_up()
                    self._add(view, CALL, draw.View(call="go"))
                    self._add(view, STEP, draw.View(), moves=True)

    def call(self, view: View, player: int | None) -> None:
        """Calls on a player, or on all. A push has its own sign: 25 LEDs show no other."""
        if view.game.phase == "push":
            colour = ink.WHITE if player is None else ink.PLAYER + player
            self._scenes.append(_Scene(Icon("push", colour), CALL))
        else:
            self._add(view, CALL, draw.View(call="choose", player=player))

    def refuse(self) -> None:
        self._scenes.append(_Scene(Icon("refused", ink.ALARM), REFUSAL))

    def at(self, now: float) -> tuple[Picture, float] | None:
        """The picture, and the time until which it holds. None when all has been shown."""
        while self._scenes:
            scene = self._scenes[0]
            self._began = now if self._began is None else self._began
            end = self._began + scene.seconds
            if now >= end:
                self._scenes.popleft()
                self._began = end
            elif scene.moves and isinstance(scene.picture, Shot):
                progress = max(0, now - self._began) / scene.seconds
                moment = replace(scene.picture.view, progress=progress)
                return Shot(scene.picture.game, moment), min(end, now + FRAME)
            else:
                return scene.picture, end
        self._began = None
        return None

    def _add(self, view: View, seconds: float, shown: draw.View, moves: bool = False) -> None:
        self._scenes.append(_Scene(Shot(view.game, shown), seconds, moves))

    def _catch_up(self) -> None:
        if sum(scene.seconds for scene in list(self._scenes)[1:]) > MAX_BEHIND:
            self.skip()
