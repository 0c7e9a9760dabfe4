from libglowgrid cimport gg_zbot
from glowgrid._core.game cimport GameCore


cdef class ZBotCore(GameCore):
    cdef gg_zbot game
