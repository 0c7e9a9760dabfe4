"""A record that cannot be read gives the line and the cause."""

import json

import pytest
from samples import any_games

import glowgrid as gg

BOARD = "board:\n. . * .\n. X . 2\n* . . .\n1 . . *\n"
FIELD = "0 1 2 1 0\n1 1 0 1 1\n2 0 0 0 2\n1 1 0 1 1\n0 1 2 1 0\n"
MAZE = "game: maze\nplayers: 2\n"
SHEET = ",X,,2\n,,,\n,,*,\n1,,,*\n"
TOPLESS = "X . . .\n. 2 . .\n. . . *\n. 1 . .\n"
WALLED = "######\n#*.#2#\n#1...#\n######\n"
TITLE = "start a title or a note with #"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("game: zbot\ncornrs: solid", 2, "unknown key 'cornrs'; write corners"),
        ("gmae: zbot\n" + BOARD, 1, "unknown key 'gmae'; write game"),
        ("speed: 3\ngame: zbot", 1, "unknown key 'speed'; the keys of zbot are format, game,"),
        ("game: maze\nround limit 50", 2, "has no colon; write round-limit: before"),
        ("game: zbot\nIdle Limit = 50", 2, "has no colon; write idle-limit: before"),
        ("board:\n1 . . *\nturn: 2\n2 . . .", 4, "put a board's rows right under board:"),
        ("players 3\ngame: zbot", 1, "'players 3' has no colon; write players: before"),
        ("to move: 2\n" + BOARD, 1, "unknown key 'to move'"),
        ("Points: 3 5\n" + BOARD, 1, "unknown key 'Points'"),
        ("Limit: 50\n" + BOARD, 1, "unknown key 'Limit'"),
        ("Scores 1 2 3\n" + BOARD, 1, "write scores: before the value"),
        ("positions: c2 d3\n" + MAZE, 1, "unknown key 'positions'"),
        ("corner solid\n" + BOARD, 1, "write corners: before the value"),
        ("cubes c2 d3\n" + FIELD, 1, "write cubes: before the value"),
        ("round 4\n" + FIELD, 1, "write round: before the value"),
        ("Game: red v green\n" + BOARD, 1, "start a title or a note with #"),
        (BOARD + "moves N W", 6, "write moves: before the value"),
        (BOARD + "by red", 6, "'by' is no cell"),
        ("game: zbot\ncorners = solid", 2, "write corners: before the value"),
        ("game: zbot\nhello there", 2, "expected key: value"),
        ("game: zbot\nplayers: 2\nPlayers: 3", 3, "already given on line 2"),
        ("game: zbot\nclicks: once", 2, "unknown key 'clicks'; the keys of zbot are"),
        ("game: chess", 1, "write zbot or maze"),
        ("colour: red\nformat: 2\ngame: go", 2, "has format 2, and this glowgrid reads up to"),
        ("format: 0\ngame: zbot", 1, "write format: 1"),
        ("game: zbot\nidle-limit: 1.000", 2, "takes whole numbers"),
        ("game: zbot\nidle-limit: 99999", 2, "idle-limit must be 0 to 10,000"),
        ("game: zbot\nsize: 3x9", 2, "size must be 4 to 16"),
        ("game: zbot\nturn: 2", 2, "needs a board"),
        ("game: zbot\nboard:\n\nmoves: N", 2, "no rows"),
        ("players: 3\n" + BOARD, 1, "write players: 2"),
        ("size: 5x5\n" + BOARD, 1, "write size: 4x4"),
        (BOARD.replace(". X . 2", ". X 2"), 3, "short: it has 3 cells, and others have 4"),
        (BOARD.replace(". . * .", ". . * . ."), 2, "long: it has 5 cells"),
        (BOARD.replace("X", "o"), 3, "'o' is no cell"),
        (BOARD.replace("2", "3"), 1, "numbered 1 to n, and has no bot 2"),
        (BOARD.replace("X", "1"), 5, "bot 1 is on the board twice"),
        (BOARD.replace("X", "#"), 3, "write X for a wall"),
        (BOARD.replace(". . * .", "# . * ."), 2, "write X for a wall"),
        (BOARD + "####", 6, "write X for a wall"),
        (BOARD.replace("* . . .", "# note\n* . . ."), 4, "among the board's rows"),
        (BOARD + ". . . .\n" * 13, 1, "the board is 4x17"),
        (BOARD.replace("*", "."), 1, "write zbot or maze after game:"),
        ("velocities: 0,0 4,0\n" + BOARD, 1, "green cannot have velocity (4, 0)"),
        ("velocities: 0,0 1\n" + BOARD, 1, "as x,y"),
        ("scores: 1\n" + BOARD, 1, "scores needs 2 values, but has 1"),
        ("scores: 7 7\n" + BOARD, 1, "must fit the board"),
        ("turn: 0\n" + BOARD, 1, "turn must be 1 to 2, not '0'"),
        ("stunned: 1\n" + BOARD, 1, "red is stunned, and a stunned bot cannot be the one"),
        ("stunned: 2\nvelocities: 0,0 1,0\n" + BOARD, 1, "must be at rest"),
        (BOARD + "moves: N\n# so\nW north", 8, "move 3 is illegal: 'north' is no action"),
        (BOARD + "moves: 8", 6, "'8' is no action"),
        (BOARD + "moves: N\ncorners: solid", 7, "moves: comes once, and last"),
        ("idle-limit: 1\n" + BOARD + "moves: E\nW", 8, "move 2 is illegal: the game is over"),
        (MAZE + "moves: a1+ e4-\na2", 4, "the step from move 3 has too few actions"),
        (MAZE + "moves: a1+ a2 e5", 3, "the step from move 1 has too few actions"),
        (MAZE + "moves: a1+ e4- a2\ne1", 4, "move 4 is illegal: green's e1 is out of reach"),
        (MAZE + "round-limit: 1\nmoves: a1+ e4- a2 e4 a1+", 4, "move 5 is illegal: the game is"),
        (MAZE + "cubes: a1 b1 c1", 3, "cubes needs 2 values"),
        (MAZE + "cubes: a1 f1", 3, "'f1' is not a square"),
        (MAZE + "step: jump", 3, "step must be click or push"),
        (FIELD.replace("2 0 0 0 2", "2 0 20 0 2"), 3, "'20' is no height"),
        (FIELD.replace("2 0 0 0 2", "2,0,,0,2"), 3, "short: it has 4 heights"),
        (FIELD.replace("2 0 0 0 2", "201002"), 3, "with spaces between"),
        (FIELD + "1 1 1 1 1", 1, "has 6 rows"),
        ("1\n" * 24, 1, "has 24 heights"),
        # A mistake in the first row of a bare board must not pass for a title.
        ("ox..\n" + TOPLESS, 1, "'o' is no cell"),
        (". . oX\n" + TOPLESS, 1, "'o' is no cell"),
        ("wall . . .\n" + TOPLESS, 1, "'wall' is no cell"),
        ("X X wall X\n" + TOPLESS, 1, "'wall' is no cell"),
        (",,o,\n" + SHEET, 1, "'o' is no cell"),
        ("wall,X,X,\n" + SHEET, 1, "'wall' is no cell"),
        ("#N/A,,*,\n" + SHEET, 1, "#N/A is a spreadsheet's error"),
        (FIELD.replace("0", "#DIV/0!", 1), 1, "#DIV/0! is a spreadsheet's error"),
        ("Map: . . * .\n.X.2\n....\n..*.\n1..*", 1, "unknown key 'Map'"),
        ("..oo\n.X.2\n....\n..*.\n1..*", 1, "'oo' is no cell"),
        ("\u2605,,\u2605,\n" + SHEET, 1, "is no cell"),
        (",wall,,3\n" + SHEET, 1, "'wall' is no cell"),
        (BOARD.replace(":\n", ":\n# . O #\n"), 2, "a # cannot be among"),
        (SHEET + "#,,o,3", 5, "a # cannot be among"),
        (SHEET.replace("\n", ",note\n") + "game: zbot", 1, "'note' is no cell"),
        (FIELD.replace("0", "nan", 1), 1, "'nan' is no height"),
        # Nor may a row that shares its line with other words.
        ("[3 May, 09:15] Ann Lee: . * . .\n" + TOPLESS, 1, TITLE),
        ("Hi\n3/4/26, 9:15 - Ann: ....\n" + TOPLESS, 2, TITLE),
        ("try this one:X3.*\n" + TOPLESS, 1, TITLE),
        (".*.. is the first of the rows\n" + TOPLESS, 1, TITLE),
        ("have a look at this ```.*..\n" + TOPLESS + "```", 1, TITLE),
        ("[3 May, 09:15] Ann: ,*,,\n" + SHEET, 1, TITLE),
        ("Ann says: ,,,\n" + SHEET, 1, TITLE),
        ("try this one *,,,\n" + SHEET, 1, TITLE),
        ("[09:15] Ann: corners: solid\n" + BOARD, 1, TITLE),
        ("Name: idle limit: 9\n" + BOARD, 1, TITLE),
        # A title that could be a key or a row needs a #.
        ("Level: 3\n" + BOARD, 1, TITLE),
        ("Round 2\n" + FIELD, 1, TITLE),
        ("Test 1 2 3 4\n" + TOPLESS, 1, TITLE),
        # Walls of # are not a comment.
        (WALLED, 1, "write X for a wall"),
        ("game: zbot\n" + WALLED, 2, "write X for a wall"),
        ("My track\n" + WALLED.replace("", " "), 2, "write X for a wall"),
        ("board:\n" + WALLED + "moves: N", 2, "write X for a wall"),
        # A note may hold moves that were played, or moves that were not.
        (BOARD + "moves: N {or E} W", 6, "'{or' is not a move; put # before a note"),
        (BOARD + "moves: (N W)", 6, "'(N' is not a move; put # before a note"),
        (BOARD + "moves: N ? W", 6, "'?' is not a move; put # before a note"),
        (BOARD + "moves: N W\n1:0", 7, "'1:0' is not a move; put # before a note or a result"),
        ("idle-limit: 1\n" + BOARD + "moves: E 1/2-1/2", 7, "put # before a note or a result"),
        (MAZE + "moves: a1+ [hmm] e4-", 3, "'[hmm]' is not a move; put # before a note"),
        (MAZE + "moves: a1+ e4- 0-1", 3, "'0-1' is not a move; put # before a note"),
        # Nor may the height of a spreadsheet's board be a guess.
        ("My board\n,,,\n" + SHEET + ",X,,\n", 2, "which empty rows and columns are part"),
        ("board:,,,\n" + SHEET + ",X,,\n,,,\nmoves:,N,,", 2, "which empty rows and columns"),
        ("My board,,,\n,,,\n" + SHEET, 2, "which empty rows and columns"),
        (SHEET + ",,,\n,,,\n", 1, "which empty rows and columns"),
        (SHEET.replace("\n", ",\n"), 1, "which empty rows and columns"),
        (
            "A,title,six,whole,cells,wide\n" + SHEET.replace("\n", ",,\n") + ",,,,,",
            2,
            "which empty",
        ),
        ("size: big\n" + SHEET, 1, "size is width x height"),
        ("*" + "," * 999 + "\n,\n" * 999, 1, "the sheet is 1000x1000; delete"),
        (SHEET.replace(",X,,2", ",X,2"), 1, "short: it has 3 cells"),
        (SHEET.replace(",X,,2", ",X,,,2"), 1, "long: it has 5 cells"),
        (",,*\n,X,,2\n\n,*\n1,,,*", 3, "whether this blank line is an empty row"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_the_line_and_the_cause(text, line, cause):
    with pytest.raises(gg.RecordError) as raised:
        gg.loads(text)
    assert cause in str(raised.value)
    assert str(raised.value).startswith(f"line {line}: ")
    assert raised.value.line == line


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no game: line and no board"),
        (b"PK\x03\x04\x14\x00", "save it as CSV"),
        (b"{\\rtf1 game: zbot}", "save it as plain text"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not text"),
        ("game: zbot".encode("utf-16")[:-1], "damaged UTF-16"),
        (b"#" * 70_000, "at most 65,536 characters"),
        (bytes(7), "holds zero bytes"),
        (b"game: zbot" + bytes(502), "holds zero bytes"),
        ("game: zbot".encode("utf-16-le"), "holds zero bytes; save it as UTF-8"),
    ],
    ids=range(9),
)
def test_files_that_are_no_record(data, cause):
    with pytest.raises(gg.RecordError, match=cause):
        gg.loads(data)


def test_a_huge_file_is_refused_without_being_read(tmp_path):
    with open(tmp_path / "huge.txt", "wb") as file:
        file.truncate(2**36)
    with pytest.raises(gg.RecordError, match="over 16 MiB"):
        gg.load(tmp_path / "huge.txt")


def test_what_glowgrid_prints_is_not_taken_for_a_record(rng):
    for game in any_games(rng, 40):
        state = game.to_dict()
        for text in (game, f"game: {game.name}\n{game}", state, json.dumps(state, indent=2)):
            with pytest.raises(gg.RecordError, match="leaves out the rule options; use the game's"):
                gg.loads(str(text))


def test_the_wrong_class_refuses_a_record():
    with pytest.raises(gg.RecordError, match="game of maze, not zbot"):
        gg.ZBot.loads(FIELD)


def test_a_damaged_record_is_read_or_refused_in_one_printable_line(cases, rng):
    refusals = []
    scraps = [*'\n\t,;:"#*X.-+019 \x1b\0é²٣', "board:", "moves:", "turn: 2\n", "9" * 5000]
    for _ in range(1500):
        text = rng.choice(cases)["record"][:700]
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 1, 12]) :]
        try:
            game = gg.loads(text)
        except gg.RecordError as error:
            refusals.append(str(error))
        else:
            assert gg.loads(game.dumps()) == game
    assert 500 < len(refusals) < 1500
    assert all(cause.isprintable() and len(cause) < 400 for cause in refusals)
