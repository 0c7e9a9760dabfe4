"""The game record: one text format for a board, a game in progress or a finished game."""

from glowgrid.record.atomic import write_atomically
from glowgrid.record.document import Document
from glowgrid.record.files import check_size, decode, read_text
from glowgrid.record.layout import parse
from glowgrid.record.maze import read_maze, write_maze
from glowgrid.record.zbot import read_zbot, write_zbot

__all__ = [
    "Document",
    "check_size",
    "decode",
    "parse",
    "read_maze",
    "read_text",
    "read_zbot",
    "write_atomically",
    "write_maze",
    "write_zbot",
]
