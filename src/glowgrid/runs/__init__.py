"""Plays many games, and adds them up."""

from glowgrid.runs.intervals import Standing
from glowgrid.runs.results import Interrupted, Simulation, Sweep
from glowgrid.runs.simulate import open_run, simulate
from glowgrid.runs.tournament import Rating, Tournament, tournament

__all__ = [
    "Interrupted",
    "Rating",
    "Simulation",
    "Standing",
    "Sweep",
    "Tournament",
    "open_run",
    "simulate",
    "tournament",
]
