"""The public name of the LED front end, whose code is in `glowgrid.leds`."""

from glowgrid.leds.front import Front

__all__ = ["Front"]
