# The digest of games whose results were stored.

cdef extern from "games/common/tally.h" nogil:
    uint64_t game_hash(uint64_t index, uint64_t moves, int end, unsigned winners,
                       const uint16_t *scores, int scored)


def digest_of(uint64_t first_game, moves, ends, winners, scores):
    """Each array has a value for each game, but `scores` has a row, which may be empty."""
    cdef cnp.ndarray outcomes = np.array([moves, ends, winners], np.uint64, order="F")
    cdef cnp.ndarray points = np.array(scores, np.uint16, order="C")
    if outcomes.ndim != 2 or points.ndim != 2 or outcomes.shape[1] != points.shape[0]:
        raise ValueError("the arrays must have a row for each game")
    cdef const uint64_t *outcome = <uint64_t *>outcomes.data
    cdef const uint16_t *row = <uint16_t *>points.data
    cdef Py_ssize_t game, scored = points.shape[1]
    cdef uint64_t digest = 0
    for game in range(points.shape[0]):
        digest += game_hash(first_game + game, outcome[0], outcome[1], outcome[2], row, scored)
        outcome += 3
        row += scored
    return digest
