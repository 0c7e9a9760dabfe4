"""Lists the interfaces that the manual shows, a fact to a line.

After changing one, run `python -m interface` in the tests folder. A line that goes from a stored
listing is a break for somebody's program, and needs an upgrade step in the changelog.
"""

from pathlib import Path

from interface import c, command_line, python

LISTINGS = {"c": c.facts, "command-line": command_line.facts, "python": python.facts}


def stored_file(name):
    return Path(__file__).parent.parent / "stored" / f"interface-{name}.txt"
