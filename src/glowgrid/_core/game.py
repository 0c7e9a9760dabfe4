# FORWARDER
from glowgrid._core.native import GameCore as GameCore
