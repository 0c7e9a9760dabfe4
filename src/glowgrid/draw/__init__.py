"""Pictures of a game: frames for LED panels, and files to share."""

from glowgrid.draw.frames import frame, next_change
from glowgrid.draw.palettes import PALETTES
from glowgrid.draw.pictures import gif, png, save, svg
from glowgrid.draw.view import View
from glowgrid.draw.zbot import zbot_options

__all__ = ["PALETTES", "View", "frame", "gif", "next_change", "png", "save", "svg", "zbot_options"]
