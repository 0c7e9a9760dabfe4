"""Knows what glowgrid prints of a game, which looks like a record but holds too little."""

import re

from glowgrid._core.errors import RecordError

_PRINTOUTS = {
    "a printed position": re.compile(r"^ *2 \| .*\n+ *1 \| ", re.MULTILINE),
    "the state as JSON": re.compile(r"""^ *\{\s*["']game["']:""", re.MULTILINE),
}


def refuse_printout(text: str) -> None:
    for kind, pattern in _PRINTOUTS.items():
        if found := pattern.search(text):
            raise RecordError(
                f"this is {kind}, which leaves out the rule options; use the game's record, "
                "as game.save() or glowgrid play writes it, or type the bare rows under board:",
                text.count("\n", 0, found.start()) + 1,
            )
