"""The board's file, and names in its place."""

import re
import sys
import zlib
from pathlib import Path

import pytest
from rigs import noise

from glowgrid import board
from glowgrid.leds.settings import read

STORED = Path(__file__).parents[1] / "stored" / "format-1-board.toml"
TEXT = STORED.read_text("utf-8")


def meaning(config):
    encoders = [entry.build()[1] for entry in config.displays]
    frames = [
        (encoder.size, zlib.crc32(encoder(noise(*encoder.size)).tobytes())) for encoder in encoders
    ]
    return frames, [entry.build()[1] for entry in config.controls], config.claims()


def test_the_stored_file_keeps_its_meaning():
    config = board.load(STORED)
    wall, wled = (entry.build()[1] for entry in config.displays)
    assert (wall.size, wall.shape, wled.size, wled.shape) == ((8, 16), (128, 4), (2, 2), (4, 3))
    assert (wall.tone.gamma, wall.tone.brightness, wall.tone.max_milliamps) == (2.5, 0.5, 2000)
    buttons, matrix, _ = meaning(config)[1]
    assert (buttons.player, buttons.keys, matrix.grid) == (1, {"up", "main"}, (3, 2))
    assert config.play.choice("game", ["zbot", "maze"], None) == "maze"


@pytest.mark.parametrize("page", ["board.md", "devices.md"])
def test_the_files_in_the_docs_load(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    configs = [board.loads(file) for file in re.findall(r"(?s)```toml\n(.*?)```", text)]
    assert configs
    assert not [clash for config in configs for clash in config.clashes()]


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")),
        *(TEXT.replace("\n", ending).encode() for ending in ("\r\n", "\r", "  \n\t")),
        TEXT.replace(" = ", "\N{NO-BREAK SPACE}= ").encode(),
        TEXT.replace("colour-order", "Color_Order").replace("[display]", "[Display]").encode(),
        TEXT.replace("bottom-left", "Bottom Left").replace("sk6812", "SK6812").encode(),
        TEXT.replace('"16x8"', "[16, 8]").replace("8x8", "8 \N{MULTIPLICATION SIGN} 8").encode(),
        f"```toml\n{TEXT}```\n".encode(),
        TEXT.replace('columns"', '\N{FULLWIDTH LATIN SMALL LETTER C}olumns"').encode(),
    ],
    ids=range(12),
)
def test_files_as_people_save_them(tmp_path, data):
    (tmp_path / "board.toml").write_bytes(data)
    assert meaning(board.load(tmp_path / "board.toml")) == meaning(board.load(STORED))


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("format = 1", "", "format is missing; make the first line: format = 2"),
        ("format = 1", "formt = 1", "did you mean format?"),
        ("format = 1", "format = 3\nnew = 1", "format 3 is newer"),
        ("[[control]]", "[[controls]]", "unknown key 'controls'; did you mean control?"),
        ("[play]", "[[play]]", "play must be a table"),
        (
            "brightness",
            "brigthness",
            "display 1: unknown key 'brigthness'; did you mean brightness?",
        ),
        ("colour-order", "order", "did you mean colour-order?"),
        ("host", "hots", "display 2: unknown key 'hots'; did you mean host?"),
        ('type = "wled"', 'tpye = "wled"', "did you mean type?"),
        ("y = 0, rotate", "y = 0, rotat", "tiles 2: unknown key 'rotat'; did you mean rotate?"),
        ("rows =", "row =", "did you mean rows?"),
        ("player", "plyer", "control 1: unknown key 'plyer'; did you mean player?"),
        ("sk6812", "sk6821", "unknown type 'sk6821'; did you mean sk6812?"),
        ("sk6812", "neopixel", "choose from ws2812, sk6812"),
        ('"columns"', '"colums"', "did you mean columns?"),
        ('"columns"', "columns", "text needs quotes"),
        ('"columns"', "\u201ccolumns\u201d", "use straight quotes"),
        ("gamma = 2.5", "gamma = 2.5\nGamma = 2", "are one key"),
        ("gamma = 2.5", "gamma = nan", "gamma must be a number"),
        ("brightness = 0.5", "brightness = 50", "from 0 to 1, not 50"),
        ("brightness = 0.5", "brightness = true", "from 0 to 1, not True"),
        ("gamma = 2.5", 'gamma = "2.5"', "without quotes"),
        ("= false", '= "no"', "true or false"),
        ("GRBW", "GRBB", "R, G and B in some order"),
        ("rotate = 90", "rotate = 45", "0, 90, 180 or 270, not 45"),
        ("2000", "100", "128 LEDs draw 128 mA even when dark"),
        ("2000", '"2 A"', 'a number without quotes, or "none"'),
        ("16x8", "16x0", "a width and a height of 1 to 512"),
        ("16x8", "99999x99999", "a width and a height of 1 to 512"),
        ("16x8", "12x8", "tile 1 reaches past the edge"),
        ("x = 8", "x = 4", "tile 2 overlaps"),
        ("[2, 3]", "[2, 1]", "LED 1 is there twice"),
        ("[2, 3]", "-2", "-1 or [] is no LED"),
        ("[[0, 1], [[2, 3], []]]", "[0, 1, 3, 2]", "size is missing; a map that is one flat"),
        ("[[0, 1], [[2, 3], []]]", "[0, 1, 2]\nsize = '2x2'", "it lists 3 squares, and 2x2 is 4"),
        ("[[0, 1], [[2, 3], []]]", "'absent.json'", "absent.json: there is no such file"),
        ("[2, 3], []", "2", "all of one length"),
        ("map =", "serpentine = true\nmap =", "so remove serpentine"),
        ("127.0.0.1", "http://127.0.0.1/", "with no http://"),
        ("127.0.0.1", "127.0.0.999", "a name or an address"),
        ('host = "127.0.0.1"', "", "host is missing"),
        ('"wall"', '"WLED"', "there is already one named"),
        ("up = 5", "up = 40", "up must be a whole number from 0 to 27"),
        ("up = 5", 'up = 2\npull = "down"', "GPIO 2 cannot be pulled down"),
        ("player = 2", "player = 0", "from 1 to 8"),
        ("[17, 27]", "[" * 5000, "nested too deeply"),
        ("[17, 27]", f"[0x{'f' * 4000}]", "not [a huge number]"),
        ("[17, 27]", str([17] * 99), "there are not 99 GPIO pins"),
        ("gamma", "a.'b' . \"c\"." * 50_000 + "d", "too many dotted parts"),
        ("map = [[0, 1], [[2, 3], []]]", "size = '99x99'\ntile-size = '1x1'", "4,096 tiles"),
        ("[play]", "#" * 2**20, "over 1 MiB"),
        ("[play]", '[[control]]\ntype = "gamepad"\n' * 40, "the limit is 32"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_is_named_with_its_cure(right, wrong, message):
    with pytest.raises(board.ConfigError) as refusal:
        board.loads(TEXT.replace(right, wrong))
    assert message in str(refusal.value)
    assert str(refusal.value).isprintable()


LEDMAP = '{"n": "café", "width": 3, "height": 2, "map": [-1, 0, -1,\n4, 2, 1]}'


def with_ledmap(folder, data, more=""):
    (folder / "ledmap.json").write_bytes(data)
    text = f'format = 1\n[[display]]\ntype = "ws2812"\nmap = "ledmap.json"\n{more}'
    (folder / "board.toml").write_text(text)
    return board.load(folder / "board.toml")


@pytest.mark.parametrize(
    ("data", "more"),
    [
        *((LEDMAP.encode(name), "") for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        (LEDMAP.replace("]", ",\r\n]").encode(), 'size = "3x2"'),
        (LEDMAP.replace('"width": 3,', "").encode(), ""),
        (b'{"map": [-1, 0, -1, 4, 2, 1]}', 'size = "3x2"'),
    ],
)
def test_a_wled_ledmap_beside_the_file_places_the_leds(tmp_path, data, more):
    (entry,) = with_ledmap(tmp_path, data, more).displays
    assert entry.build()[1].size == (3, 2)
    assert entry.layout.index((3, 2)).tolist() == [1, 5, 4, -1, 3]


@pytest.mark.parametrize("squares", ["[[-1, 0, -1], [4, 2, 1]]", "[-1, 0, -1, 4, 2, 1],size=3x2"])
def test_a_map_takes_wleds_forms_in_place(squares):
    (entry,) = board.Config().choose(f"ws2812,map={squares}", None).displays
    assert entry.layout.index((3, 2)).tolist() == [1, 5, 4, -1, 3]


@pytest.mark.parametrize(
    ("text", "more", "message"),
    [
        (LEDMAP[:-1], "", "line 2"),
        ("[" * 100_000, "", "ledmap.json: "),
        ("[0, 1]", "", "has no list of LEDs"),
        ('{"map": [0, 1]}', "", "size is missing"),
        (LEDMAP.replace("3", '"3"'), "", "width and height are 1 to 512"),
        (LEDMAP.replace("3", "4"), "", "it lists 6 squares, and 4x2 is 8"),
        (LEDMAP.replace("4", "0"), "", "LED 0 is there twice"),
        (LEDMAP.replace("4", "null"), "", "LEDs are 0 to"),
        (LEDMAP, 'size = "2x3"', "the map is 3x2, so remove size"),
    ],
    ids=range(9),
)
def test_a_mistake_in_a_ledmap_is_named(tmp_path, text, more, message):
    with pytest.raises(board.ConfigError, match=message):
        with_ledmap(tmp_path, text.encode(), more)


def test_the_stored_file_of_format_2_keeps_its_meaning():
    config = board.load(STORED.with_name("format-2-board.toml"))
    assert [entry.build()[1].size for entry in config.displays] == [(3, 2), (32, 8)]
    assert (read(config.play).secrets, read(board.load(STORED).play).secrets) == ("turns", "blind")


def test_no_path_or_name_puts_control_characters_in_an_error(tmp_path):
    with pytest.raises(board.ConfigError, match=r"a\\nb does not exist"):
        board.load(tmp_path / "a\nb")
    with pytest.raises(board.ConfigError, match=r"^display \\x1b:Own: "):
        board.Config().choose(["\x1b:Own"], None)


def test_a_name_may_hold_a_joined_emoji():
    name = "\N{WOMAN}\N{ZWJ}\N{PERSONAL COMPUTER}"
    assert board.loads(TEXT.replace("wall", name)).displays[0].name == name


def test_any_value_anywhere_is_taken_or_refused_cleanly():
    values = [
        "[]",
        "[[]]",
        "[{}]",
        "{}",
        '""',
        '":"',
        "-1",
        "1e400",
        "true",
        "1979-05-27",
        "[[[[1]]]]",
    ]
    lines = TEXT.splitlines()
    settings = [number for number, line in enumerate(lines) if " = " in line]
    refused = 0
    for number in settings:
        for value in values:
            changed = f"{lines[number].split()[0]} = {value}"
            try:
                meaning(board.loads("\n".join([*lines[:number], changed, *lines[number + 1 :]])))
            except board.ConfigError:
                refused += 1
    assert refused > 0.9 * len(settings) * len(values)


def test_names_choose_among_the_files_displays_before_making_new_ones():
    config = board.load(STORED)
    chosen = config.choose(["Wall,rotate=0", "wled", "unicorn_hd"], None)
    assert [(entry.name, entry.build()[1].size) for entry in chosen.displays] == [
        ("wall", (16, 8)),
        ("wled", (2, 2)),
        ("unicorn-hd", (16, 16)),
    ]
    assert chosen.controls == config.controls
    with pytest.raises(board.ConfigError, match=r"unknown display 'wal'; did you mean wall\?"):
        config.choose("wal", None)
    with pytest.raises(board.ConfigError, match="write each display apart"):
        config.choose("wall,wled", None)


def test_with_no_file_the_sense_hat_brings_its_joystick():
    assert [entry.type for entry in board.Config().choose("sense-hat", None).controls] == [
        "sense-stick"
    ]


def test_a_pin_claimed_twice_is_refused_before_anything_opens():
    with pytest.raises(
        board.ConfigError, match=r"GPIO 10 .* wall \(SPI data\) and by buttons \(up\)"
    ):
        board.open(board.loads(TEXT.replace("up = 5", "up = 10")))


def test_a_missing_library_names_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "spidev", None)
    with pytest.raises(board.ConfigError, match=r'spidev is not installed; .* "glowgrid\[board\]"'):
        board.open(displays="ws2812")


OWN = """
from glowgrid import board
class Lamp(board.Display):
    def __init__(self, log_file, size=(2, 1)):
        self.size, self.log_file = size, log_file
    def show(self, pixels):
        with open(self.log_file, "a") as log:
            print(pixels.tolist(), file=log)
class Stranger:
    shapes = []
    def show(self, pixels):
        self.shapes.append(pixels.shape)
class Fixed(Stranger):
    size = (8, 8)
class Bell:
    def start(self, report):
        report("main", True)
"""


@pytest.fixture
def own(tmp_path, monkeypatch):
    """Opens a file whose display is in a module beside it."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "own_lamp.py").write_text(OWN)

    def open_with(lines):
        (tmp_path / "board.toml").write_text(f"format = 1\n[display]\n{lines}")
        return board.open(tmp_path / "board.toml")

    yield open_with
    sys.modules.pop("own_lamp", None)


def test_a_users_class_takes_its_own_settings_and_the_stages(own, tmp_path):
    log = tmp_path / "log"
    with own(
        f'type="own_lamp:Lamp"\nlog-file="{log}"\nsize="1x2"\nrotate=90\nbrightness=0.5'
    ) as leds:
        leds.show([[(20, 0, 0), (0, 0, 40)]])
    assert log.read_text().splitlines()[0] == "[[[10, 0, 0]], [[0, 0, 20]]]"


@pytest.mark.parametrize(("setting", "shape"), [("", (16, 16, 3)), ('size="8x4"', (4, 8, 3))])
def test_a_class_needs_only_its_one_method(own, setting, shape):
    with own(f'type="own_lamp:Stranger"\n{setting}\n[control]\ntype="own_lamp:Bell"') as leds:
        assert leds.wait(0).key == "main"
    module = sys.modules["own_lamp"]
    assert module.Stranger.shapes == [shape]
    with board.open(displays=module.Fixed(), controls=module.Bell()) as leds:
        assert (leds.size, leds.controls[0].keys) == ((8, 8), set(board.Control.keys))
    with pytest.raises(board.ConfigError, match="Bell has no show method"):
        board.open(displays=[module.Bell()])


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('type="own_lamp:Lamb"', "did you mean Lamp"),
        ('type="own_lump:Lamp"', "cannot import own_lump"),
        ('type="own_lamp:Bell"', "has no class Bell with a show method"),
        ('type="own_lamp:Fixed"\nsize="4x4"', "sets its own size"),
        ('type="own_lamp:Lamp"', "log-file is missing; Lamp needs it"),
        ('type="own_lamp:Lamp"\nlog-file="x"\nsise="1x1"', "did you mean size"),
    ],
)
def test_mistakes_with_a_users_class(own, lines, message):
    with pytest.raises(board.ConfigError, match=message):
        own(lines)
