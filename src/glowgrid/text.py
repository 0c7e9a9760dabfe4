"""The plain text that all games share: the status line, labels, a grid and words in commands."""

import re
import shlex
import sys
from typing import Any

from glowgrid._core.names import COLOURS, COLUMNS
from glowgrid.description import DESCRIPTIONS


def status(game: Any) -> str:
    """What is to happen next in a game, or how it ended."""
    phrase = DESCRIPTIONS[game.name].phrases[game.end or game.phase]
    if game.over:
        winners = [COLOURS[player] for player in game.winners] or ["nobody"]
        outcome = f"{listed(winners)} {'tie' if winners[1:] else 'wins'}"
        return f"{outcome.capitalize()}: {phrase}."
    if DESCRIPTIONS[game.name].simultaneous:
        return f"Round {game.round + 1}: all {phrase}."
    return f"{COLOURS[game.to_move].capitalize()} {phrase}."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: list[str]) -> str:
    """As in "red, green and blue"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def shell_word(word: str) -> str:
    """As it must be typed in a command. Windows's cmd knows only double quotes."""
    if sys.platform == "win32":
        return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'
    return shlex.quote(word)


def player_labels(players: int) -> list[str]:
    """Each player's number and colour, padded to one width."""
    width = max(map(len, COLOURS[:players]))
    return [f"{player + 1} {COLOURS[player]:{width}}" for player in range(players)]


def labelled_grid(cells: list[list[str]], letter_at: int = 0) -> list[str]:
    """The rows of a board, top first, with their numbers and the columns' letters."""
    margin, cell_width = len(str(len(cells))), len(cells[0][0])
    letters = [
        f"{' ' * letter_at}{letter}".ljust(cell_width) for letter in COLUMNS[: len(cells[0])]
    ]
    lines = [f"{len(cells) - i:{margin}} | {' '.join(row)}" for i, row in enumerate(cells)]
    lines.append(f"{'':{margin}}   {' '.join(letters)}")
    return [line.rstrip() for line in lines]
