cimport numpy as cnp
from libc.stdint cimport uint8_t
from libglowgrid cimport gg_batch


cdef cnp.ndarray output(object out, str name, tuple shape, int type_number)
cdef cnp.ndarray aligned_output(object out, str name, tuple shape, int type_number)
cdef cnp.ndarray own_actions(const gg_batch *batch, object actions, tuple shape, int known)
cdef cnp.ndarray own_indices(object indices, Py_ssize_t games)
cdef cnp.ndarray truth_values(object mask, Py_ssize_t games)
cdef cnp.ndarray one_each(object values, str name, Py_ssize_t games, object highest)


cdef inline uint8_t *data(cnp.ndarray array) noexcept nogil:
    return NULL if array is None else <uint8_t *>array.data
