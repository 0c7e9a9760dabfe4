"""What is shown for a moment before the present position: moves that travel, and calls."""

from collections import deque
from dataclasses import dataclass, replace

from glowgrid._core.native import CALL_SECONDS, REFUSAL_SECONDS, move_seconds
from glowgrid.leds.pictures import REFUSED, MovePicture, Picture
from glowgrid.table import View, events

COLOUR_SECONDS = 1.0
MAX_BEHIND = 1.0
"""Seconds of clips that may wait. Beyond that the LEDs skip ahead, to keep up with the table."""


@dataclass(frozen=True)
class _Clip:
    picture: Picture
    seconds: float
    kept: bool = False
    """Whether it is shown even though the LEDs are behind the table."""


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
                case events.Moved(preview=None):
                    pass
                case events.Moved() | events.Go():
                    self._catch_up()
                    self._clips.append(_Clip(MovePicture(view.game), move_seconds(view.game)))

    def call(self, picture: Picture) -> None:
        self._clips.append(_Clip(picture, CALL_SECONDS))

    def show_colour(self, picture: Picture) -> None:
        self._clips.append(_Clip(picture, COLOUR_SECONDS, kept=True))

    def refuse(self) -> None:
        self._clips.append(_Clip(REFUSED, REFUSAL_SECONDS))

    def shows_past(self, now: float) -> bool:
        """Whether the LEDs have yet to reach the present position."""
        self.at(now)
        return any(isinstance(clip.picture, MovePicture) for clip in self._clips)

    def at(self, now: float) -> tuple[Picture, float] | None:
        """The picture, and the time until which it holds. None when all has been shown."""
        while self._clips:
            clip = self._clips[0]
            self._began = now if self._began is None else self._began
            end = self._began + clip.seconds
            if now >= end:
                self._clips.popleft()
                self._began = end
            elif isinstance(clip.picture, MovePicture):
                return replace(clip.picture, began=self._began, now=now), end
            else:
                return clip.picture, end
        self._began = None
        return None

    def _catch_up(self) -> None:
        if sum(clip.seconds for clip in list(self._clips)[1:] if not clip.kept) > MAX_BEHIND:
            if not self._clips[0].kept:
                self._began = None
            self._clips = deque(clip for clip in self._clips if clip.kept)
