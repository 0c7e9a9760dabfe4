from libglowgrid cimport gg_maze
from glowgrid._core.game cimport GameCore


cdef class MazeCore(GameCore):
    cdef gg_maze game
