"""The errors that glowgrid raises, and how they quote a caller's values."""

import reprlib

_LONGEST_SHOWN = 120


class IllegalMove(ValueError):
    """An action that cannot be played. The game is left as it was."""

    index: int | None = None
    """In a batch, the first game at fault."""


class RecordError(ValueError):
    """A record that cannot be read or written. `line` counts from 1, and may be None."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.line = line


class BadArgument(ValueError):
    """An option or position that cannot be. `name` is the argument at fault."""

    def __init__(self, cause: str, name: str = "") -> None:
        super().__init__(cause)
        self.name = name

    def with_dashes(self) -> str:
        """The cause as a record or a flag spells the name: idle-limit, not idle_limit."""
        return str(self).replace(self.name, self.name.replace("_", "-"), 1)


class _Brief(reprlib.Repr):
    def repr1(self, value: object, level: int) -> str:
        if isinstance(value, int) and value.bit_length() > 128:
            return "a huge number"  # Python refuses to write the longest
        return super().repr1(value, level)


def shown(value: object) -> str:
    """A caller's value for a message: short, and with control characters escaped."""
    text = printable(_Brief().repr1(value, level=3))
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."


def printable(text: str) -> str:
    """A name from outside could hold a line break or a terminal's escape codes."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
