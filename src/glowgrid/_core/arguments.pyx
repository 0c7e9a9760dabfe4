"""Turns a caller's values into ones that the C core can take, or says why not."""

from cpython.number cimport PyIndex_Check

from collections.abc import Hashable, Mapping
from itertools import islice
from operator import index

from glowgrid._core.errors import BadArgument, IllegalMove, shown

cdef dict SWITCH_SETTINGS = {
    **dict.fromkeys((True, "on", "yes", "true", "1"), True),
    **dict.fromkeys((False, "off", "no", "false", "0"), False),
}


cdef object as_int(object value):
    """None if it is no whole number."""
    if not PyIndex_Check(value) or isinstance(value, bool):
        return None
    try:
        return index(value)
    except TypeError:  # every NumPy array has __index__
        return None


cpdef object whole_number(object value, str name, object lowest, object highest):
    """The argument `name` as an int, if it is one within the bounds."""
    number = as_int(value)
    if number is None:
        raise TypeError(f"{name} takes a whole number, not {shown(value)}")
    if not lowest <= number <= highest:
        raise BadArgument(f"{name} must be {lowest:,} to {highest:,}, not {shown(number)}", name)
    return number


cdef int choice(object value, str name, tuple choices) except -1:
    word = value.lower() if isinstance(value, str) else None
    if word not in choices:
        raise BadArgument(f"{name} must be {' or '.join(choices)}, not {shown(value)}", name)
    return choices.index(word)


cpdef bint switch(object value, str name) except -1:
    """True or False, or a word for one."""
    setting = value.strip().lower() if isinstance(value, str) else value
    if not isinstance(setting, Hashable) or setting not in SWITCH_SETTINGS:
        raise BadArgument(f"{name} must be on or off, not {shown(value)}", name)
    return SWITCH_SETTINGS[setting]


cdef tuple sequence(object values, str name, Py_ssize_t fewest, Py_ssize_t most):
    if isinstance(values, (str, bytes, Mapping)) or not hasattr(values, "__iter__"):
        raise TypeError(f"{name} takes a list, not {shown(values)}")
    items = tuple(islice(values, most + 1))
    if not fewest <= len(items) <= most:
        wanted = most if fewest == most else f"{fewest} to {most}"
        given = "more" if len(items) > most else len(items)
        raise BadArgument(f"{name} needs {wanted} values, but has {given}", name)
    return items


cpdef tuple sides(object size):
    """The width and height of "16x12", a pair, or one side. The caller checks their range."""
    if isinstance(size, str):
        parts = [part.strip() for part in size.lower().split("x")]
        if len(parts) > 2 or not all([part.isdecimal() and len(part) < 10 for part in parts]):
            raise BadArgument(f"size is width x height, as in 16x12, not {shown(size)}", "size")
        return int(parts[0]), int(parts[-1])
    return sequence(size, "size", 2, 2) if hasattr(size, "__iter__") else (size, size)


cdef int any_action(object action, dict numbers, int actions, str advice) except -1:
    if isinstance(action, str):
        number = numbers.get(action)
        if number is None:
            number = numbers.get(action.strip().lower())
        if number is None:
            raise IllegalMove(f"{shown(action)} is no action; {advice}")
        return number
    number = as_int(action)
    if number is None:
        raise TypeError(f"an action is a name or a whole number, not {shown(action)}")
    if not 0 <= number < actions:
        raise IllegalMove(f"{shown(number)} is no action; their numbers are 0 to {actions - 1}")
    return number
