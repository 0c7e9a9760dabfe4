"""Checks a caller's arrays before the C core reads or writes them."""

cimport numpy as cnp
from libc.stdint cimport uint8_t, uint64_t, uintptr_t
from libglowgrid cimport GG_MAX_BATCH, gg_batch, gg_batch_narrow_actions, gg_status

from glowgrid._core.arguments cimport whole_number

import math

import numpy as np

from glowgrid._core.errors import IllegalMove, shown

cnp.import_array()

cdef enum:
    CACHE_LINE = 64


cdef cnp.ndarray output(object out, str name, tuple shape, int type_number):
    """A fresh array, or `out` if the core can fill it as one."""
    cdef cnp.npy_intp[5] sizes
    if out is None:
        for axis in range(len(shape)):
            sizes[axis] = shape[axis]
        return cnp.PyArray_EMPTY(len(shape), sizes, type_number, False)
    if not cnp.PyArray_Check(out):
        raise TypeError(f"{name} must be a NumPy array, not {shown(out)}")
    cdef cnp.ndarray array = out
    cdef bint fits = cnp.PyArray_NDIM(array) == len(shape) and all(
        [cnp.PyArray_DIM(array, axis) == shape[axis] for axis in range(len(shape))]
    )
    if not fits or not cnp.PyArray_EquivTypenums(cnp.PyArray_TYPE(array), type_number):
        raise ValueError(
            f"{name} must be {cnp.PyArray_DescrFromType(type_number)} with shape {shape}, "
            f"not {out.dtype} with shape {out.shape}"
        )
    if not cnp.PyArray_ISCARRAY(array):
        raise ValueError(f"{name} must be writeable, contiguous, aligned and in native byte order")
    return array


cdef cnp.ndarray aligned_output(object out, str name, tuple shape, int type_number):
    """Like `output`, but a fresh array starts on a cache line: JAX copies any other."""
    if out is not None:
        return output(out, name, shape, type_number)
    kind = cnp.PyArray_DescrFromType(type_number)
    cdef cnp.ndarray memory = np.empty(math.prod(shape) * kind.itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(shape, kind, memory, -<uintptr_t>memory.data % CACHE_LINE)


cdef cnp.ndarray whole_numbers(object values, str name):
    cdef cnp.ndarray array = np.asarray(values)
    if cnp.PyArray_ISINTEGER(array):
        return array
    if not cnp.PyArray_SIZE(array):
        return array.astype(np.intp)
    # NumPy keeps an integer of over 64 bits as an object. Any such is far out of range.
    if array.dtype == object and all([type(value) is int for value in array.flat]):
        if max(abs(value) for value in array.flat) >> 63:
            raise ValueError(f"{name} holds a number that is far out of range")
        return array.astype(np.int64)
    raise TypeError(f"{name} must hold whole numbers, not {array.dtype}")


cdef cnp.ndarray own_actions(const gg_batch *batch, object actions, tuple shape, int known):
    """A uint8 copy, so that no other thread can change an action once it has been checked."""
    cdef cnp.ndarray given = whole_numbers(actions, "actions")
    cdef cnp.ndarray own = output(None, "actions", shape, cnp.NPY_UINT8)
    cdef Py_ssize_t count = cnp.PyArray_SIZE(own)
    if not cnp.PyArray_SAMESHAPE(given, own) and (count or cnp.PyArray_SIZE(given)):
        raise ValueError(f"actions must have shape {shape}, not {(<object>given).shape}")
    if not cnp.PyArray_ISCARRAY_RO(given):
        given = given.astype(given.dtype.newbyteorder("="), order="C")
    cdef size_t width = cnp.PyArray_ITEMSIZE(given)
    cdef gg_status status
    with nogil:
        status = gg_batch_narrow_actions(batch, given.data, width, <uint8_t *>own.data)
    if not status:
        return own
    place = np.unravel_index(np.argmax((given < 0) | (given >= known)), shape)
    error = IllegalMove(
        f"game {place[0]}: {given[place]} is out of range; actions here are 0 to {known - 1}"
    )
    error.index = int(place[0])
    raise error


cdef cnp.ndarray own_indices(object indices, Py_ssize_t games):
    """Slots, from integers that may count from the end, a slice, or a mask."""
    if isinstance(indices, slice):
        return np.arange(*indices.indices(games), dtype=np.intp)
    if isinstance(indices, range):  # NumPy would first make a list of it
        if indices[GG_MAX_BATCH:]:
            raise too_many_indices(shown(indices))
        indices = np.arange(indices.start, indices.stop, indices.step)
    given = np.asarray(indices)
    if given.dtype == bool:
        return np.flatnonzero(truth_values(given, games))
    given = whole_numbers(given, "indices")
    if given.ndim != 1 or len(given) > GG_MAX_BATCH:
        raise too_many_indices(f"of shape {given.shape}")
    for extreme in (int(given.min()), int(given.max())) if len(given) else ():
        if not -games <= extreme < games:
            raise IndexError(f"index {extreme} is beyond a batch of {games:,} games")
    own = given.astype(np.intp, order="C")
    own[own < 0] += games
    return own


cdef object too_many_indices(str given):
    return ValueError(f"indices must be a list of at most {GG_MAX_BATCH:,}, not {given}")


cdef cnp.ndarray one_each(object values, str name, Py_ssize_t games, object highest):
    """A uint64 copy of a whole number for each game."""
    if isinstance(values, (list, tuple, range)) and len(values) == games:
        # NumPy would make floats of a list with numbers on both sides of 2**63.
        return np.array([whole_number(value, name, 0, highest) for value in values], np.uint64)
    cdef cnp.ndarray given = np.asarray(values)
    if given.size and not cnp.PyArray_ISINTEGER(given):
        raise TypeError(f"{name} must hold whole numbers, not {given.dtype}")
    cdef cnp.ndarray own = np.array(given, np.uint64, order="C")
    if cnp.PyArray_NDIM(own) != 1 or cnp.PyArray_DIM(own, 0) != games:
        raise ValueError(f"{name} must have shape ({games},), not {(<object>own).shape}")
    # Read as unsigned, a negative number is a large one.
    cdef uint64_t most = min(highest, 2**63 - 1) if cnp.PyArray_ISSIGNED(given) else highest
    cdef Py_ssize_t i
    for i in range(games):
        if (<uint64_t *>own.data)[i] > most:
            whole_number(given[i], name, 0, highest)
    return own


cdef cnp.ndarray truth_values(object mask, Py_ssize_t games):
    given = np.asarray(mask)
    if given.dtype != bool and given.size:
        raise TypeError(f"a mask must hold True and False, not {given.dtype}")
    if given.shape != (games,):
        raise ValueError(f"a mask must have shape ({games},), not {given.shape}")
    return given.astype(bool, order="C")
