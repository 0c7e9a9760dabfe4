# FORWARDER
from glowgrid._core.native import MazeCore as MazeCore
