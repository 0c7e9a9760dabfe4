from libc.time cimport time_t

cimport libglowgrid as c


cdef class Lookout:
    cdef unsigned looks, interval
    cdef time_t second
    cdef object stopped_by

    cdef void attend(self, c.gg_bot_options *options) noexcept
    cdef int raise_if_stopped(self) except -1


cdef c.gg_bot_options bot_options(tuple recipe) except *
