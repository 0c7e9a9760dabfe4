"""Lists the public interfaces, a fact to a line, so that an addition never changes a line.

After adding to one, run `python -m interface` in the tests folder. That only adds lines to the
stored listings: a line that has gone is a break for somebody's program.
"""

from pathlib import Path

from interface import c, command_line, python

LISTINGS = {"c": c.facts, "command-line": command_line.facts, "python": python.facts}


def stored_file(name):
    return Path(__file__).parent.parent / "stored" / f"interface-{name}.txt"


def stored(name):
    return set(stored_file(name).read_text().splitlines())
