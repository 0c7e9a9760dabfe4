from libglowgrid cimport gg_batch, gg_status

from glowgrid._core.game cimport GameCore


cdef enum:
    READER = 1
    WRITER = -1


cdef class BatchStore:
    cdef gg_batch *lanes
    cdef int users  # the number of readers, or WRITER
    cdef GameCore new_game  # holds the options
    cdef bint is_zbot
    cdef Py_ssize_t games
    cdef int known_actions  # every action's number is below this
    cdef readonly int players
    cdef readonly object seed, threads
    cdef readonly str kernel
    cdef int autoreset_mode, reward_kind, replaces

    cdef int adopt(self, gg_batch *lanes, GameCore new_game) except -1
    cdef BatchStore sibling(self, gg_batch *lanes, GameCore new_game)
    cdef int claim(self, int share) except -1
    cdef gg_status get_game(self, size_t slot, void *game) noexcept nogil
    cdef gg_status set_game(self, size_t slot, const void *game) noexcept nogil


cdef int check(gg_status status) except -1
