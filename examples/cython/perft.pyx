"""Counts move sequences in C, without the GIL."""

cimport libglowgrid as gg
from libc.stdint cimport uint16_t, uint64_t


cdef uint64_t count(const gg.gg_zbot *game, int depth) noexcept nogil:
    cdef uint16_t[256] actions
    cdef gg.gg_zbot after
    cdef uint64_t sequences = 0
    cdef int i
    if depth <= 0:
        return 1
    for i in range(gg.gg_zbot_legal_actions(game, actions)):
        after = game[0]
        gg.gg_zbot_play(&after, actions[i])
        sequences += count(&after, depth - 1)
    return sequences


def perft(game, int depth):
    """The number of ways to play `depth` more moves in a glowgrid.ZBot."""
    cdef bytes packed = game.pack()
    cdef gg.gg_zbot position
    cdef gg.gg_status status = gg.gg_zbot_unpack(&position, packed, len(packed))
    if status:
        raise ValueError(gg.gg_status_message(status).decode())
    with nogil:
        sequences = count(&position, depth)
    return sequences
