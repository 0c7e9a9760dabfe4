"""The game record: one text format for a board, a game in progress or a finished game."""

from glowgrid.record.document import Document
from glowgrid.record.files import check_size, decode, read_text, write_atomically
from glowgrid.record.maze import read_maze as read_maze  # FORWARDER
from glowgrid.record.maze import write_maze as write_maze  # FORWARDER
from glowgrid.record.parser import parse
from glowgrid.record.zbot import read_zbot as read_zbot  # FORWARDER
from glowgrid.record.zbot import write_zbot as write_zbot  # FORWARDER

__all__ = ["Document", "check_size", "decode", "parse", "read_text", "write_atomically"]
