"""Records as people type and save them read like the clean one."""

import csv
import io

import numpy as np
import pytest
from samples import any_zbot_options

import glowgrid as gg

ROWS = ["..*.", ".X.2", "....", "1..*"]
BOARD = "".join(" ".join(row) + "\n" for row in ROWS)
SHEET = ",,*,\n,X,,2\n,,,\n1,,,*\n"
BARE = gg.ZBot.from_position(["a1", "d3"], ["c4", "d1"], ["b3"], size=4)
CLEAN = f"game: zbot\ncorners: solid\nidle-limit: 1000\nboard:\n{BOARD}moves: N W coast\n"

HEIGHTS = [[0, 1, 2, 3, 4], [5, 6, 7, 8, 9], [10, 11, 12, 13, 14], [15, 16, 17, 18, 19], [0] * 5]


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.upper(),
        CLEAN.lower(),
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n \t\n"),
        CLEAN.replace("\n", "  \n\t"),
        CLEAN.replace("\n", ",,,\n"),
        *(CLEAN.replace(" ", gap) for gap in ("\t", ",", ";", ", ", "\u00a0")),
        CLEAN.replace(BOARD, "\n".join(ROWS) + "\n"),
        CLEAN.replace(". . . .", "\u2026."),
        CLEAN.replace(BOARD, SHEET),
        CLEAN.replace("board:\n", "board: "),
        CLEAN.replace("board:\n", ""),
        CLEAN.replace("game: zbot\n", ""),
        CLEAN.replace("zbot", "Z-Bot Racers  # the race"),
        CLEAN.replace("idle-limit: 1000", "Idle Limit : 1,000"),
        CLEAN.replace("board:\n", "board: # top row first\n# so\n").replace(
            "moves", "# now\nmoves"
        ),
        CLEAN.replace("N W coast", "\n1. N W  # a note: fine\n2. coast"),
        "format: 1\nplayers: 2\nsize: 4 \u00d7 4\nshade: 99\n" + CLEAN,
        CLEAN.replace("N W coast", "1.N W 2.coast"),
        CLEAN.replace("N W coast", "1) N 1... W\n2: coast"),
        CLEAN.replace("N W coast", "1. N 1. \u2026 W 2)coast"),
        CLEAN.replace("N W coast", "N! W?! coast??"),
        f"```text\n{CLEAN}```\n",
        f"  ````c++\n{CLEAN}\t````\n",
        f"~~~ text\n{CLEAN}~~~\n",
        f"```{CLEAN.rstrip()}```",
        CLEAN.replace(BOARD, f"~~~{BOARD.rstrip()}~~~\n"),
        CLEAN.replace(BOARD, "".join(f"`{row}`\n" for row in ROWS)),
        CLEAN.replace("N W coast", "\n```N\nW coast```"),
        "\ufeff" + CLEAN,
    ],
)
def test_typed_forms(typed):
    assert gg.loads(typed).dumps() == gg.loads(CLEAN).dumps()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "game.txt"
    path.write_bytes(f"Café game\n{CLEAN}".replace("\n", "\r\n").encode(encoding))
    assert gg.load(path) == gg.loads(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252", "cp850"])
@pytest.mark.parametrize("gap", ["", " ", ";", "\t"])
def test_a_board_of_dots_is_not_taken_for_another_encoding(encoding, gap):
    for seed in range(10):
        game = gg.ZBot.random(seed, shade=1 + seed)
        board = game.dumps(history=False).partition("board:\n")[2].replace(" ", gap)
        for title in "", "Jürgen\n", "Café\r\n", "Boards\n======\n":
            assert gg.loads((title + board).encode(encoding)) == game


def test_utf_8_is_read_as_such_however_odd_its_characters():
    with pytest.raises(gg.RecordError, match=r"'\\u202e' is no cell"):
        gg.loads(SHEET.replace("*", "\u202e", 1).encode())


@pytest.mark.parametrize("top", ["XXXX", "X3XX"])
def test_a_row_after_a_fence_is_not_taken_for_a_language(top):
    rows = "\n".join([top, *ROWS])
    assert gg.loads(f"```{rows}\n```") == gg.loads(rows)


def test_a_row_of_bots_is_not_taken_for_a_date():
    assert gg.loads("3.4.5678\n1......2\n........\n*.......").players == 8


def test_a_board_that_is_commented_out_stays_a_comment():
    assert gg.loads("game: zbot\n" + "".join(f"# {row}\n" for row in ROWS)) == gg.ZBot()


@pytest.mark.parametrize("body", [CLEAN, BOARD, SHEET, "\n".join(ROWS), "1\n" * 25])
@pytest.mark.parametrize(
    "title",
    [
        "Friday's game",
        "Game night",
        "Level 3",
        "Puzzle 8x8",
        "# Level: 3",
        "Saved at 09:15",
        "Test 1 2 3",
        "Test 1 2 3,,,",
        "Finals 1 2 3",
        "##########\n# My board\n##########",
        "Boards\n======\n",
        "2026-12-25",
        "My board,,,",
        "sep=,",
        "# a comment",
        "决赛",
    ],
)
def test_titles(title, body):
    assert gg.loads(f"{title}\n{body}") == gg.loads(body)


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET,
        SHEET.replace(",", ";"),
        SHEET.replace(",", "\t"),
        SHEET.replace("\n", "\n\n"),
        SHEET.replace("2", "2.0"),
        ",,*\n,X,,2\n,\n1,,,*\n",
        ".,,*,\n,X,,2\n,,,\n1,,,*\n",
        "My board,,,\n" + SHEET,
        SHEET.replace(",", "\t") + "\t\n",
        f"game:,zbot,,\nboard:,,,\n{SHEET}moves:,,,\n",
        "size: 0004 X 4\n" + SHEET.replace("\n", ",\n"),
        "size:,4x4,,,,\nboard:,,,,,\n" + SHEET.replace("\n", ",,\n") + ",,,,,\n",
        ",,,,,\n,.,,*,.,\n,,X,,2,\n,,,,,\n,1,,,*,\n,,,,,\n",
        BOARD.replace(" ", ",").replace("\n", ",\n,,,,\n"),
    ],
)
def test_spreadsheets(sheet):
    assert gg.loads(sheet) == BARE


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_any_board_that_the_csv_module_writes(rng, delimiter, quoting):
    for seed in range(40):
        options = any_zbot_options(rng) | {"corners": "open", "idle_limit": 200, "shade": 1}
        game = gg.ZBot.random(seed, **options)
        rows = game.dumps(history=False).partition("board:\n")[2].splitlines()
        sheet = io.StringIO()
        writer = csv.writer(sheet, delimiter=delimiter, quoting=quoting)
        writer.writerows(row.replace(".", "").split(" ") for row in rows)
        assert gg.loads("size: {}x{}\n".format(*game.size) + sheet.getvalue()) == game
        width, height = game.size
        spare_row = height > 4 and not rows[-1].strip(". ")
        spare_column = width > 4 and all(row.endswith(".") for row in rows)
        if width != height and (spare_row or spare_column):
            with pytest.raises(gg.RecordError, match="cannot tell which empty rows"):
                gg.loads(sheet.getvalue())
        else:
            assert gg.loads(sheet.getvalue()) == game


def test_a_sheet_too_large_for_a_board_loses_its_empty_edges():
    rows = ["1" + "," * 16, *["," * 16] * 14, "," * 14 + "*,2,", *["," * 16] * 3]
    assert gg.loads("\n".join(rows)) == gg.ZBot.from_position(["a16", "p1"], ["o1"])


def test_a_square_sheet_under_a_title_keeps_its_empty_top_row():
    assert gg.loads("My board\n,,,\n,X,,2\n,,,\n1,,,*\n").size == (4, 4)


def test_the_jalak_arenas_file_is_taken_row_by_row():
    assert gg.loads("".join(f"{h}\r\n" for row in HEIGHTS for h in row)).heights == HEIGHTS


@pytest.mark.parametrize("delimiter", " ,;\t")
@pytest.mark.parametrize("form", ["%d", "%.1f", "%.18e"])
def test_maze_boards_that_numpy_writes(delimiter, form):
    text = io.StringIO()
    np.savetxt(text, HEIGHTS, form, delimiter)
    assert gg.loads(text.getvalue()) == gg.Maze.from_position(HEIGHTS)


def test_maze_heights_may_run_together_or_share_one_line():
    assert gg.loads("01210\n11011\n20002\n11011\n01210") == gg.Maze()
    assert gg.loads(" ".join(str(h) for row in HEIGHTS for h in row)).heights == HEIGHTS


def test_a_saved_record_that_was_edited_is_tidied_like_any_other():
    saved = BARE.dumps()
    for old, new in (". X . 2", ".X.2"), ("200", "200.0"), (BOARD, SHEET.replace(",", "\t")):
        assert old in saved
        assert gg.loads(saved.replace(old, new)) == BARE


def test_cubes_give_the_number_of_players():
    assert gg.loads("game: maze\ncubes: C2, d3, a1").players == 3


def test_velocities_may_have_brackets_and_a_typographic_minus():
    game = gg.loads(f"velocities: (0, 0) (1, \u22121)\n{BOARD}")
    assert game.bots[1].velocity == (1, -1)
