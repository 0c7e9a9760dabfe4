"""Plays the moves of a record."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from glowgrid._core.errors import IllegalMove, RecordError, shown
from glowgrid._core.maze import MazeCore
from glowgrid._core.zbot import ZBotCore
from glowgrid.record.line import Line

_COMMENT_OR_WORD = re.compile(r'#.*|[^\s,;"#]+')


class _Move(NamedTuple):
    number: int
    word: re.Match[str]


def _moves(moves: Line) -> Iterator[_Move]:
    number = 0
    for word in _COMMENT_OR_WORD.finditer(moves.text):
        text = word[0]
        is_numbering = text[-1] == "." and text[:-1].isdecimal()
        if text[0] != "#" and not is_numbering:
            number += 1
            yield _Move(number, word)


def _error(moves: Line, move: _Move, cause: str) -> RecordError:
    text = move.word[0]
    if ":" in text:
        cause = f"{shown(text)} stands among the moves; moves: comes once, and last"
    return RecordError(cause, moves.number + moves.text.count("\n", 0, move.word.start()))


def _illegal(moves: Line, move: _Move, game: ZBotCore | MazeCore, why: object) -> RecordError:
    if game.over:
        why = f"the game is over ({game.end}); remove {shown(move.word[0])} and what follows"
    return _error(moves, move, f"move {move.number} is illegal: {why}")


def play_zbot_moves(game: ZBotCore, moves: Line) -> None:
    for move in _moves(moves):
        try:
            game.play(move.word[0])
        except IllegalMove as error:
            raise _illegal(moves, move, game, error) from None


def play_maze_moves(game: MazeCore, moves: Line) -> None:
    step: list[_Move] = []
    for move in _moves(moves):
        step.append(move)
        if len(step) == game.players:
            try:
                game.play([move.word[0] for move in step])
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
        if game.over:
            return _illegal(moves, move, game, "")
        trial = [game.action_name(game.legal_actions(p)[0]) for p in range(game.players)]
        trial[player] = move.word[0]
        try:
            game.copy(history=False).play(trial)
        except IllegalMove as error:
            of_other_step = trial[player].endswith(("+", "-")) != (game.phase == "click")
            why = f"{error}; if it is meant, {too_few}" if player and of_other_step else error
            return _illegal(moves, move, game, why)
    return _error(moves, step[-1], too_few)
