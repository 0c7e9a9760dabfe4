"""Simulation: many games, and what they add up to."""

from glowgrid.runs.reporting import report
from glowgrid.runs.result import Interrupted, Simulation
from glowgrid.runs.simulate import open_run, simulate
from glowgrid.runs.standings import Standing
from glowgrid.runs.sweep import Sweep
from glowgrid.runs.tournament import Rating, Tournament, tournament

__all__ = [
    "Interrupted",
    "Rating",
    "Simulation",
    "Standing",
    "Sweep",
    "Tournament",
    "open_run",
    "report",
    "simulate",
    "tournament",
]
