"""The game record: one text format for a board, a game in progress or a finished game."""

from glowgrid.record.files import decode, read_bytes, read_text, write_atomically
from glowgrid.record.reading import read

__all__ = ["decode", "read", "read_bytes", "read_text", "write_atomically"]
