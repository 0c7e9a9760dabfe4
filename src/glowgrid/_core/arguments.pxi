# Turns a caller's values into ones that the C core can take, or says why not.

cdef dict SWITCH_SETTINGS = {
    **dict.fromkeys((True, "on", "yes", "true", "1"), True),
    **dict.fromkeys((False, "off", "no", "false", "0"), False),
}


cdef object as_int(object value):
    """None if it is no whole number."""
    if type(value) is int:
        return value
    if not PyIndex_Check(value) or isinstance(value, bool):
        return None
    try:
        return operator.index(value)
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
    if type(value) is bool:
        return value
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


cdef list player_numbers(object values, str name, int players):
    """Some of the players. A flag for each player, even as 0 or 1, is an easy mistake to make."""
    cdef tuple given = sequence(values, name, 0, players)
    cdef bint has_flags = any([isinstance(value, (bool, np.bool_)) for value in given])
    if not has_flags:
        numbers = [whole_number(value, name, 0, players - 1) for value in given]
        if len(numbers) < players or len(set(numbers)) == players or max(numbers) > 1:
            return numbers
    why = f"{name} takes player numbers, such as [] or [1], not a flag for each player"
    raise TypeError(why) if has_flags else BadArgument(why, name)


cpdef tuple sides(object size):
    """The width and height of "16x12", a pair, or one side. The caller checks their range."""
    if isinstance(size, str):
        parts = [part.strip() for part in size.lower().split("x")]
        if len(parts) > 2 or not all([part.isdecimal() and len(part) < 10 for part in parts]):
            raise BadArgument(f"size is width x height, as in 16x12, not {shown(size)}", "size")
        return int(parts[0]), int(parts[-1])
    return sequence(size, "size", 2, 2) if hasattr(size, "__iter__") else (size, size)


cdef inline int plain_int_below(object value, int bound) noexcept:
    """The common case, quickly: an int from 0 to bound - 1. Anything else gives -1."""
    cdef int overflow
    cdef long number = PyLong_AsLongAndOverflow(value, &overflow) if type(value) is int else -1
    return number if 0 <= number < bound else -1


cdef inline int action_number(object action, dict numbers, int actions, str advice) except -1:
    cdef int number = plain_int_below(action, actions)
    return number if number >= 0 else any_action(action, numbers, actions, advice)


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


cdef str status_message(c.gg_status status):
    return c.gg_status_message(status).decode()


cdef int check(c.gg_status status) except -1:
    if status:
        raise (MemoryError if status == c.GG_NO_MEMORY else ValueError)(status_message(status))
    return 0


cdef int planes_version(object version) except -1:
    cdef int newest = engine.PLANES_VERSIONS
    if whole_number(version, "version", 1, 2**31) > newest:
        raise ValueError(f"there is no version {version} of the planes; the newest is {newest}")
    return whole_number(version, "version", 1, newest)
