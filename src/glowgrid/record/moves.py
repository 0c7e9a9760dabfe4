"""Plays the moves of a record."""

import re
from collections.abc import Iterator
from operator import itemgetter
from typing import TypeAlias

from glowgrid._core.errors import IllegalMove, RecordError, shown
from glowgrid._core.maze import MazeCore
from glowgrid._core.zbot import ZBotCore
from glowgrid.record.line import Line

# A comment, numbering such as "12." or "12)", or a move with any marks such as "!?".
_WORD = re.compile(r'#.*|\d++[.):]++(?: \.{3})?(?!\d)|([^\s,;"#][^\s,;"#!?]*+)[!?]*')
_LIKE_A_MOVE = re.compile(r"\w+[+-]?")

_Move: TypeAlias = tuple[int, re.Match[str]]
"""Its number and its word. A record may have millions, and a class would double the time."""


def _moves(moves: Line) -> Iterator[_Move]:
    return enumerate(filter(itemgetter(1), _WORD.finditer(moves.text)), start=1)


def _error(moves: Line, move: _Move, cause: str) -> RecordError:
    _, word = move
    if word[1][0].isalpha() and ":" in word[1]:
        cause = f"{shown(word[1])} stands among the moves; moves: comes once, and last"
    elif not _LIKE_A_MOVE.fullmatch(word[1]):
        # Brackets are not skipped, because they may as well hold moves that were played.
        cause = f"{shown(word[1])} is not a move; put # before a note or a result, at a line's end"
    return RecordError(cause, moves.number + moves.text.count("\n", 0, word.start()))


def _illegal(moves: Line, move: _Move, game: ZBotCore | MazeCore, why: object) -> RecordError:
    number, word = move
    if game.over:
        why = f"the game is over ({game.end}); remove {shown(word[1])} and what follows"
    return _error(moves, move, f"move {number} is illegal: {why}")


def play_zbot_moves(game: ZBotCore, moves: Line) -> None:
    for number, word in _moves(moves):
        try:
            game.play(word[1])
        except IllegalMove as error:
            raise _illegal(moves, (number, word), game, error) from None


def play_maze_moves(game: MazeCore, moves: Line) -> None:
    step: list[_Move] = []
    for move in _moves(moves):
        step.append(move)
        if len(step) == game.players:
            try:
                game.play([word[1] for _, word in step])
            except IllegalMove:
                raise _faulty_step(game, moves, step) from None
            step.clear()
    if step:
        raise _faulty_step(game, moves, step)


def _faulty_step(game: MazeCore, moves: Line, step: list[_Move]) -> RecordError:
    """Blames the first action of the step that is illegal, or else the lack of one."""
    too_few = (
        f"the {game.phase} step of round {game.round + 1} has too few actions; "
        f"write one for each of the {game.players} players, or give players:"
    )
    for player, move in enumerate(step):
        _, word = move
        if game.over:
            return _illegal(moves, move, game, "")
        trial = [game.action_name(game.legal_actions(p)[0]) for p in range(game.players)]
        trial[player] = word[1]
        try:
            game.copy(history=False).play(trial)
        except IllegalMove as error:
            of_other_step = trial[player].endswith(("+", "-")) != (game.phase == "click")
            why = f"{error}; if it is meant, {too_few}" if player and of_other_step else error
            return _illegal(moves, move, game, why)
    return _error(moves, step[-1], too_few)
