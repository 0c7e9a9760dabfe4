from libc.stdint cimport uint8_t, uint32_t

from libglowgrid cimport gg_maze, gg_status, gg_stream, gg_zbot


cdef enum:
    PAGE_STEPS = 16

cdef union AnyState:
    gg_zbot zbot
    gg_maze maze

# The history keeps one state a page, and replays from there to undo.
cdef struct Page:
    AnyState before
    uint32_t steps[PAGE_STEPS]


cdef class GameCore:
    # In the instance's dict this would slow every method call.
    cdef public object seed
    cdef void *state
    cdef size_t state_size
    cdef Page *pages
    cdef size_t steps, page_room

    cdef int make_room(self, size_t pages) except -1
    cdef int open_page(self) except -1

    # Each game supplies these.
    cdef int phase_number(self) noexcept
    cdef int end_number(self) noexcept
    cdef unsigned winner_bits(self) noexcept
    cdef void apply(self, uint32_t step) noexcept
    cdef uint32_t random_step(self, gg_stream *stream) noexcept
    cdef object step_actions(self, uint32_t step)
    cdef size_t write_bytes(self, uint8_t *data) noexcept
    cdef gg_status read_bytes(self, const uint8_t *data, size_t length) noexcept

    # Call before_step, change the state, and call after_step if that worked.
    cdef inline int before_step(self) except -1:
        return 0 if self.steps % PAGE_STEPS else self.open_page()

    cdef inline void after_step(self, uint32_t step) noexcept:
        self.pages[self.steps // PAGE_STEPS].steps[self.steps % PAGE_STEPS] = step
        self.steps += 1
