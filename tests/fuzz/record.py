"""The record reader: any bytes, and known games as people would write them."""

import csv
import io
import random
from functools import cache

from samples import any_games

import glowgrid as gg
from fuzz.common import Choices, check_game, check_message, mutate_choices, mutate_text
from glowgrid._core.native import GAME_TYPES

DRESSED = b"\x01"
"""Input that starts with this chooses a game and how to write it."""

TITLES = ["", "My board", "Level 3", "Test 1 2 3", "At 09:15", "2026-12-25", "# a note", "Café"]
WORDS = [
    *'.*X1238,;"#:| \t\n',
    *(f"{key}:" for game in GAME_TYPES.values() for key in game.record_keys),
    *["zbot", "maze", "solid", "once", "push", "on", "none", "4x4", "16 x 5", "(0, -1)", "12."],
    *["N", "SW", "coast", "a1", "c3", "p16", "b2+", "c3-", "```", "#N/A", '""', ",,,,", "9" * 50],
]
FORMS = [
    ",,*,\n,X,,2\n,,,\n1,,,*\n",
    "My board;;;;;\n;;;;;\n;.;;*;.;\n;;X;;2;\n;;;;;\n;1;;;*;\n",
    "size:,4x4,,,,\nboard:,,,,,\n,,*,,,\n,X,,2,,\n,,,,,\n1,,,*,,\n,,,,,\nmoves:,N,W,,,\n",
    "..*.\n.X.2\n....\n1..*\nmoves: 1. N W 2. coast # so\n",
    "01210\n11011\n20002\n11011\n01210\n",
    "1\n" * 25,
]


@cache
def games():
    return [game for game in any_games(random.Random(1), 120) if len(game.history) < 80]


@cache
def lines():
    texts = [*FORMS, *(game.dumps() for game in games()), *(f"{title}\n" for title in TITLES)]
    return sorted({line for text in texts for line in text.splitlines(keepends=True)})


def seeds():
    texts = [*FORMS * 4, *(game.dumps() for game in games()[:40]), *map(str, games()[:4])]
    dressed = [DRESSED + random.Random(seed).randbytes(16) for seed in range(30)]
    return [*(text.encode() for text in texts), FORMS[0].encode("utf-16"), *dressed]


def mutate(data, rng):
    if data.startswith(DRESSED):
        return DRESSED + mutate_choices(data[1:], rng)
    return mutate_text(data, rng, WORDS, lines())


def check(data):
    if data.startswith(DRESSED):
        return check_dressed(Choices(data[1:]))
    try:
        game = gg.loads(data)
    except gg.RecordError as error:
        check_message(error)
        return False
    check_game(game)
    if data.isascii() and b"\0" not in data and b"\r" not in data:
        from_notepad = data.decode().replace("\n", "\r\n").encode("utf-16")
        assert gg.loads(from_notepad).dumps() == game.dumps()
    return True


def check_dressed(choices):
    """The game is never misread. Only a sheet with empty cells may be refused, as ambiguous."""
    game = choices.pick(games()).copy(history=choices.below(2))
    text, has_empty_cells = dress(game, choices)
    ending = choices.pick(["\n", "\r\n", "\r"])
    text = text.replace("\n", ending)
    code_page = "mac-roman" if ending == "\r" else "cp1252"
    try:
        read = gg.loads(text.encode(choices.pick(["utf-8", "utf-8-sig", "utf-16", code_page])))
    except gg.RecordError as error:
        if has_empty_cells and "cannot tell which empty rows" in str(error):
            return False
        raise
    assert read.dumps() == game.dumps(), text
    return True


def dress(game, choices):
    record = choices.pick([str, str.upper, str.lower])(game.dumps())
    rows = [line.split() for line in record.splitlines()]
    if choices.below(2):
        rows = [row for row in rows if row[0].lower() != "board:"]
    title = choices.pick(TITLES)
    separator = choices.pick(" ,;\t")
    if separator == " ":
        gap = choices.pick([" ", "  ", ", ", "\u00a0"])
        end = choices.pick(["\n", " \n", "\n\n"])
        return end.join([title, *map(gap.join, rows)]), False

    has_empty_cells = bool(choices.below(2)) and any("." in row for row in rows)
    if has_empty_cells:
        rows = [["" if cell == "." else cell for cell in row] for row in rows]
        if game.size[0] != game.size[1] or choices.below(2):
            rows.insert(0, ["size:", "{}x{}".format(*game.size)])
    # An empty row and an empty column together can make another square board, which nothing tells.
    spare_rows, spare_columns = choices.pick([(0, 0), (1, 0), (2, 0), (0, 1)])
    rows = [[title], *[[]] * choices.below(2), *rows, *[[]] * spare_rows]
    width = max(map(len, rows)) + spare_columns
    sheet = io.StringIO()
    quoting = choices.pick([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(sheet, delimiter=separator, quoting=quoting, lineterminator="\n")
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    return sheet.getvalue(), has_empty_cells
