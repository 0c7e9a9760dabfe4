"""The public game classes."""

from glowgrid.games.base import Game
from glowgrid.games.catalogue import GAMES, game_class, load, loads
from glowgrid.games.maze import Maze
from glowgrid.games.zbot import ZBot

__all__ = ["GAMES", "Game", "Maze", "ZBot", "game_class", "load", "loads"]
