cimport libglowgrid as c
cimport numpy as cnp
from libc.stdint cimport uint8_t, uint64_t

from glowgrid._core.bot cimport Lookout


cdef class Chooser:
    cdef tuple recipe
    cdef cnp.ndarray memory
    cdef c.gg_bot *bot
    cdef Lookout lookout

    cdef int choose(self, const c.gg_batch *lanes, const uint64_t *seeds, const uint8_t *mask,
                    uint8_t *actions) except -1
