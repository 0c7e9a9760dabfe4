"""Plays a table's games on a board's LEDs and controls."""

from glowgrid.leds.front import Front

__all__ = ["Front"]
