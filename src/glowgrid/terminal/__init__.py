"""Play in the terminal."""

from glowgrid.terminal.running import run

__all__ = ["run"]
