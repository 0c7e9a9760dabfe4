"""What is shown for a moment before the present position: moves that travel, and calls."""

from collections import deque
from dataclasses import dataclass, replace

from glowgrid import draw
from glowgrid.leds.pictures import REFUSED, GamePicture, Picture
from glowgrid.leds.scene import scene
from glowgrid.table import View, events

FRAME = 1 / 60
DRIVE, CRASH, SCORES, CALL, STEP, REFUSAL = 0.35, 0.6, 0.8, 0.5, 0.8, 0.25
MAX_BEHIND = 1.0
"""Seconds of clips that may wait. Beyond that the LEDs skip ahead, to keep up with the table."""


@dataclass(frozen=True)
class _Clip:
    picture: Picture
    seconds: float
    moves: bool = False


class Animation:
    """A queue of clips, each of which shows for its time."""

    def __init__(self) -> None:
        self._clips: deque[_Clip] = deque()
        self._began: float | None = None

    def skip(self) -> None:
        self._clips.clear()
        self._began = None

    def follow(self, view: View) -> None:
        """Adds the clips for a view's events."""
        for event in view.events:
            match event:
                case events.Started() | events.Undone():
                    self.skip()
                case events.Moved(preview=move) if move is not None:
                    self._catch_up()
                    self._add(view, CRASH if move.crashed else DRIVE, draw.View(), moves=True)
                    if move.points and not view.game.over:
                        self._clips.append(_Clip(scene(view.game.name).scores(view.game), SCORES))
                case events.Go():
                    self._catch_up()
                    self._add(view, CALL, draw.View(call="go"))
                    self._add(view, STEP, draw.View(), moves=True)

    def call(self, picture: Picture) -> None:
        self._clips.append(_Clip(picture, CALL))

    def refuse(self) -> None:
        self._clips.append(_Clip(REFUSED, REFUSAL))

    def at(self, now: float) -> tuple[Picture, float] | None:
        """The picture, and the time until which it holds. None when all has been shown."""
        while self._clips:
            clip = self._clips[0]
            self._began = now if self._began is None else self._began
            end = self._began + clip.seconds
            if now >= end:
                self._clips.popleft()
                self._began = end
            elif clip.moves and isinstance(clip.picture, GamePicture):
                progress = max(0, now - self._began) / clip.seconds
                moment = replace(clip.picture.view, progress=progress)
                return GamePicture(clip.picture.game, moment), min(end, now + FRAME)
            else:
                return clip.picture, end
        self._began = None
        return None

    def _add(self, view: View, seconds: float, shown: draw.View, moves: bool = False) -> None:
        self._clips.append(_Clip(GamePicture(view.game, shown), seconds, moves))

    def _catch_up(self) -> None:
        if sum(clip.seconds for clip in list(self._clips)[1:]) > MAX_BEHIND:
            self.skip()
