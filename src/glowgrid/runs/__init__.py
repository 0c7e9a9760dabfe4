"""Simulation: many games, and what they add up to."""

from glowgrid.runs.result import Interrupted, Simulation
from glowgrid.runs.simulate import simulate

__all__ = ["Interrupted", "Simulation", "simulate"]
