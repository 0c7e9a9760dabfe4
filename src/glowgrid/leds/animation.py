"""What is shown for a moment before the present position: moves that travel, and calls."""

from collections import deque
from dataclasses import dataclass, replace

from glowgrid import draw
from glowgrid.leds.pictures import REFUSED, GamePicture, Picture
from glowgrid.leds.scene import scene
from glowgrid.table import View, events

FRAME = 1 / 60
DRIVE, CRASH, SCORES, CALL, STEP, REFUSAL = 0.35, 0.6, 0.8, 0.5, 0.8, 0.25
COLOUR = 1.0
MAX_BEHIND = 1.0
"""Seconds of clips that may wait. Beyond that the LEDs skip ahead, to keep up with the table."""


@dataclass(frozen=True)
class _Clip:
    picture: Picture
    seconds: float
    moves: bool = False
    kept: bool = False
    """Whether it is shown even though the LEDs are behind the table."""
    past: bool = False
    """Whether it shows what was played, and so asks for no press."""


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
                    self._add_move(view, CRASH if move.crashed else DRIVE)
                    if move.points and not view.game.over:
                        scores = scene(view.game.name).scores(view.game)
                        self._clips.append(_Clip(scores, SCORES, past=True))
                case events.Go():
                    self._catch_up()
                    self.call(GamePicture(view.game, draw.View(call="go")))
                    self._add_move(view, STEP)

    def call(self, picture: Picture) -> None:
        self._clips.append(_Clip(picture, CALL))

    def show_colour(self, picture: Picture) -> None:
        self._clips.append(_Clip(picture, COLOUR, kept=True))

    def refuse(self) -> None:
        self._clips.append(_Clip(REFUSED, REFUSAL))

    def shows_past(self, now: float) -> bool:
        """Whether the LEDs have yet to reach the present position."""
        return self.at(now) is not None and any(clip.past for clip in self._clips)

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
                return replace(clip.picture, view=moment), min(end, now + FRAME)
            else:
                return clip.picture, end
        self._began = None
        return None

    def _add_move(self, view: View, seconds: float) -> None:
        picture = scene(view.game.name).PICTURE(view.game, draw.View())
        self._clips.append(_Clip(picture, seconds, moves=True, past=True))

    def _catch_up(self) -> None:
        if sum(clip.seconds for clip in list(self._clips)[1:] if not clip.kept) > MAX_BEHIND:
            if not self._clips[0].kept:
                self._began = None
            self._clips = deque(clip for clip in self._clips if clip.kept)
