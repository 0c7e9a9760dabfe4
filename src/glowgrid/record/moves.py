"""Reads the moves of a record, and names the line of one that cannot be played."""

import re
from collections.abc import Iterator
from operator import itemgetter
from typing import TypeAlias

from glowgrid._core.errors import IllegalMove, RecordError, shown
from glowgrid._core.native import GameCore
from glowgrid.record.lines import Line

# A comment, numbering such as "12." or "12)", or a move with any marks such as "!?".
_WORD = re.compile(r'#.*|\d++[.):]++(?: \.{3})?(?!\d)|([^\s,;"#][^\s,;"#!?]*+)[!?]*')
_LIKE_A_MOVE = re.compile(r"\w+[+-]?")

Move: TypeAlias = tuple[int, re.Match[str]]
"""Its number and its word. A record may have millions, and a class would double the time."""


def numbered_moves(moves: Line) -> Iterator[Move]:
    return enumerate(filter(itemgetter(1), _WORD.finditer(moves.text)), start=1)


def move_error(moves: Line, move: Move, cause: str) -> RecordError:
    _, word = move
    if word[1][0].isalpha() and ":" in word[1]:
        cause = f"{shown(word[1])} stands among the moves; moves: comes once, and last"
    elif not _LIKE_A_MOVE.fullmatch(word[1]):
        # Brackets are not skipped, because they may as well hold moves that were played.
        cause = f"{shown(word[1])} is not a move; put # before a note or a result, at a line's end"
    return RecordError(cause, moves.number + moves.text.count("\n", 0, word.start()))


def illegal_move(moves: Line, move: Move, game: GameCore, why: object) -> RecordError:
    number, word = move
    if game.over:
        why = f"the game is over ({game.end}); remove {shown(word[1])} and what follows"
    return move_error(moves, move, f"move {number} is illegal: {why}")


def play_in_turns(game: GameCore, moves: Line) -> None:
    for number, word in numbered_moves(moves):
        try:
            game.play(word[1])
        except IllegalMove as error:
            raise illegal_move(moves, (number, word), game, error) from None
