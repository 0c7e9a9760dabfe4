"""Answers for game designers: whether a board is fair, and a search for one that is."""

from glowgrid.fairness.balance import balance
from glowgrid.fairness.design import design
from glowgrid.fairness.results import Balance, Design

__all__ = ["Balance", "Design", "balance", "design"]
