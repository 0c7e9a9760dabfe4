from cpython.long cimport PyLong_AsLongAndOverflow


cpdef object whole_number(object value, str name, object lowest, object highest)
cdef int choice(object value, str name, tuple choices) except -1
cpdef bint switch(object value, str name) except -1
cdef tuple sequence(object values, str name, Py_ssize_t fewest, Py_ssize_t most)
cpdef tuple sides(object size)
cdef int any_action(object action, dict numbers, int actions, str advice) except -1


cdef inline int plain_int_below(object value, int bound) noexcept:
    """The common case, quickly: an int from 0 to bound - 1. Anything else gives -1."""
    cdef int overflow
    cdef long number = PyLong_AsLongAndOverflow(value, &overflow) if type(value) is int else -1
    return number if 0 <= number < bound else -1


cdef inline int action_number(object action, dict numbers, int actions, str advice) except -1:
    cdef int number = plain_int_below(action, actions)
    return number if number >= 0 else any_action(action, numbers, actions, advice)
