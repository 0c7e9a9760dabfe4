"""Simulation: many games, and what they add up to."""

from glowgrid.runs.result import Interrupted, Simulation
from glowgrid.runs.simulate import simulate
from glowgrid.runs.standings import Standing
from glowgrid.runs.tournament import Rating, Tournament, tournament

__all__ = [
    "Interrupted",
    "Rating",
    "Simulation",
    "Standing",
    "Tournament",
    "simulate",
    "tournament",
]
