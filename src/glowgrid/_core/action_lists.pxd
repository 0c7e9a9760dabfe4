"""Lists of action numbers, made quickly.

Allocating a list costs more than finding the actions. So, as CPython's zip does with its tuples,
we keep recent lists and hand one out again if nobody else holds it and it has the right contents.
"""

from cpython.list cimport PyList_GET_ITEM, PyList_GET_SIZE, PyList_New, PyList_SET_ITEM
from cpython.object cimport PyObject
from cpython.ref cimport Py_XINCREF
from cpython.tuple cimport PyTuple_GET_ITEM
from libc.stdint cimport uint16_t
from libc.string cimport memcmp


cdef extern from "Python.h":
    Py_ssize_t references "Py_REFCNT"(PyObject *value)
    PyObject **items "PySequence_Fast_ITEMS"(PyObject *list_or_tuple)

cdef enum:
    SPARE_SLOTS = 256


cdef inline bint is_reusable(PyObject *spare, const uint16_t *actions, int count,
                             tuple numbers) noexcept:
    if references(spare) != 1 or PyList_GET_SIZE(<object>spare) != count:
        return False
    cdef PyObject **held = items(spare)
    cdef PyObject **wanted = items(<PyObject *>numbers)
    if actions[count - 1] - actions[0] == count - 1:  # they rise, so this means without a gap
        return not memcmp(held, wanted + actions[0], count * sizeof(PyObject *))
    cdef int i
    for i in range(count):
        if held[i] != wanted[actions[i]]:
            return False
    return True


cdef inline list action_list(const uint16_t *actions, int count, tuple numbers, list spares):
    """`numbers` holds every action as an int, and `spares` holds SPARE_SLOTS lists."""
    if not count:
        return []
    # Two slots for each kind of list, because a caller's variable often still holds the last one.
    cdef int i, slot = 2 * (actions[0] + 25 * count) % SPARE_SLOTS
    for i in range(slot, slot + 2):
        if is_reusable(PyList_GET_ITEM(spares, i), actions, count, numbers):
            return <list>PyList_GET_ITEM(spares, i)
    cdef list fresh = PyList_New(count)
    for i in range(count):
        number = PyTuple_GET_ITEM(numbers, actions[i])
        Py_XINCREF(number)
        PyList_SET_ITEM(fresh, i, <object>number)
    spares[slot], spares[slot + 1] = fresh, spares[slot]
    return fresh
