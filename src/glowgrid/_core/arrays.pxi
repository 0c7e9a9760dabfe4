# Checks a caller's arrays before the C core reads or writes them.

cdef enum:
    CACHE_LINE = 64


cdef inline uint8_t *data(cnp.ndarray array) noexcept nogil:
    return NULL if array is None else <uint8_t *>array.data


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


cdef cnp.ndarray as_array(object values):
    """Like np.asarray, but whole numbers stay whole: as int64, or else as Python's own ints.

    NumPy makes floats of a list that mixes signed integers with uint64 ones.
    """
    cdef cnp.ndarray array = np.asarray(values)
    cdef int kind = cnp.PyArray_TYPE(array)
    if kind != cnp.NPY_OBJECT and (kind != cnp.NPY_FLOAT64 or array is values):
        return array
    numbers = [as_int(value) for value in np.asarray(values, object).flat]
    if None in numbers:
        return array
    fit = all([-INT64_MAX <= number <= INT64_MAX for number in numbers])
    return np.array(numbers, np.int64 if fit else object).reshape((<object>array).shape)


cdef bint holds_huge_numbers(cnp.ndarray array, str name) except -1:
    """For what `as_array` gave. TypeError unless it holds whole numbers."""
    if cnp.PyArray_ISINTEGER(array):
        return False
    if array.dtype != object or not all([type(value) is int for value in array.flat]):
        raise TypeError(f"{name} must hold whole numbers, not {array.dtype}")
    return True


cdef cnp.ndarray whole_numbers(object values, str name):
    cdef cnp.ndarray array = as_array(values)
    if not cnp.PyArray_SIZE(array):
        return array.astype(np.intp)
    if holds_huge_numbers(array, name):
        raise ValueError(f"{name} holds a number that is far out of range")
    return array


cdef cnp.ndarray own_actions(const c.gg_batch *batch, object actions, tuple shape, int known):
    """A uint8 copy, so that no other thread can change an action once it has been checked."""
    cdef cnp.ndarray given = whole_numbers(actions, "actions")
    cdef cnp.ndarray own = output(None, "actions", shape, cnp.NPY_UINT8)
    cdef Py_ssize_t count = cnp.PyArray_SIZE(own)
    if not cnp.PyArray_SAMESHAPE(given, own) and (count or cnp.PyArray_SIZE(given)):
        raise ValueError(f"actions must have shape {shape}, not {(<object>given).shape}")
    if not cnp.PyArray_ISCARRAY_RO(given):
        given = given.astype(given.dtype.newbyteorder("="), order="C")
    cdef size_t width = cnp.PyArray_ITEMSIZE(given)
    cdef c.gg_status status
    with nogil:
        status = c.gg_batch_narrow_actions(batch, given.data, width, <uint8_t *>own.data)
    if status:
        raise out_of_range(given, known)
    return own


cdef object out_of_range(object actions, int known):
    place = np.unravel_index(np.argmax((actions < 0) | (actions >= known)), actions.shape)
    why = f"{actions[place]} is out of range; actions here are 0 to {known - 1}"
    return illegal_in_batch(int(place[0]), why)


cdef object illegal_in_batch(object slot, object why):
    error = IllegalMove(f"game {slot}: {why}")
    error.index = slot
    return error


cdef cnp.ndarray own_indices(object indices, Py_ssize_t games):
    """Slots, from integers that may count from the end, a slice, or a mask."""
    if isinstance(indices, slice):
        return np.arange(*indices.indices(games), dtype=np.intp)
    if isinstance(indices, range):  # NumPy would first make a list of it
        if indices[c.GG_MAX_BATCH:]:
            raise too_many_indices(shown(indices))
        indices = np.arange(indices.start, indices.stop, indices.step)
    cdef object given = as_array(indices)
    if given.dtype == bool:
        return np.flatnonzero(truth_values(given, games))
    given = whole_numbers(given, "indices")
    if given.ndim != 1 or len(given) > c.GG_MAX_BATCH:
        raise too_many_indices(f"of shape {given.shape}")
    cdef cnp.ndarray own = np.array(given, np.int64, order="C")
    cdef int64_t *slots = <int64_t *>own.data
    # Read as signed, a huge unsigned number is a negative one.
    cdef Py_ssize_t i, lowest = -games if cnp.PyArray_ISSIGNED(given) else 0
    for i in range(cnp.PyArray_SIZE(own)):
        if not lowest <= slots[i] < games:
            raise IndexError(f"index {given[i]} is beyond a batch of {games:,} games")
        slots[i] += games * (slots[i] < 0)
    return own.astype(np.intp, copy=False)


cdef object too_many_indices(str given):
    return ValueError(f"indices must be a list of at most {c.GG_MAX_BATCH:,}, not {given}")


cdef cnp.ndarray one_each(object values, str name, Py_ssize_t games, object highest):
    """A uint64 copy of a whole number for each game."""
    if isinstance(values, (list, tuple, range)) and len(values) == games:
        return np.array([whole_number(value, name, 0, highest) for value in values], np.uint64)
    cdef cnp.ndarray given = as_array(values)
    cdef bint huge = cnp.PyArray_SIZE(given) and holds_huge_numbers(given, name)
    check_length(given, name, games)
    if huge:
        return one_each(given.tolist(), name, games, highest)
    cdef cnp.ndarray own = np.array(given, np.uint64, order="C")
    check_length(own, name, games)  # again, because another thread may reshape the caller's
    # Read as unsigned, a negative number is a large one.
    cdef uint64_t most = min(highest, 2**63 - 1) if cnp.PyArray_ISSIGNED(given) else highest
    cdef Py_ssize_t i
    for i in range(games):
        if (<uint64_t *>own.data)[i] > most:
            whole_number(given[i], name, 0, highest)
    return own


cdef int check_length(cnp.ndarray array, str name, Py_ssize_t games) except -1:
    if cnp.PyArray_NDIM(array) != 1 or cnp.PyArray_DIM(array, 0) != games:
        raise ValueError(f"{name} must have shape ({games},), not {(<object>array).shape}")
    return 0


cdef cnp.ndarray truth_values(object mask, Py_ssize_t games):
    given = np.asarray(mask)
    if given.dtype != bool and given.size:
        raise TypeError(f"a mask must hold True and False, not {given.dtype}")
    check_length(given, "a mask", games)
    return given.astype(bool, order="C")
