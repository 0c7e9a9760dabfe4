"""Pictures of a game: frames for LED panels, and files to share."""

from glowgrid.draw.frames import frame, next_change, zbot_options
from glowgrid.draw.palettes import PALETTES
from glowgrid.draw.view import View

__all__ = ["PALETTES", "View", "frame", "next_change", "zbot_options"]
