cpdef object whole_number(object value, str name, object lowest, object highest)
cdef int choice(object value, str name, tuple choices) except -1
cdef tuple sequence(object values, str name, Py_ssize_t fewest, Py_ssize_t most)
cdef int action_number(object action, dict numbers, int actions, str advice) except -1
