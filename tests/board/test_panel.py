"""The browser panel, spoken to as its page does."""

import base64
import json
import re
import socket
import sys

import aiohttp
import numpy as np
import pytest
from rigs import AS_DRAWN, encoder_of, noise
from web_rig import run_async, visiting

from glowgrid import board
from glowgrid.board.displays import browser_server
from glowgrid.table.view import Invitation
from glowgrid.web import limits
from glowgrid.web.connections import WRONG_CODE

PANEL = "browser,port=0"
FILE = """format = 1
[[display]]
type = "sk6812"
size = "8x4"
rotate = 90
max-milliamps = 200
[[control]]
type = "buttons"
main = 26
player = 3
"""


@pytest.fixture(autouse=True)
def fresh_links(monkeypatch):
    monkeypatch.setattr(browser_server, "_links", {})
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 3600)


def link_of(leds):
    return leds.invitation(None).link


async def join(party):
    page = await party.connect()
    await page.send("join", code=party.code, token="")
    page.welcome = await page.next("welcome")
    return page


async def look(leds, picture):
    """The welcome, the frame, and its pixels."""
    leds.show(picture)
    async with visiting(link_of(leds)) as party:
        page = await join(party)
        frame = await page.next("frame")
    rgba = np.frombuffer(base64.b64decode(frame["rgba"]), np.uint8)
    return page.welcome, frame, rgba.reshape(page.welcome["height"], page.welcome["width"], 4)


@pytest.mark.parametrize(
    "settings",
    [
        "start=top-left",
        "start=bottom-right,wiring=columns,serpentine=false,colour-order=BGR",
        "tile-size=3x2,colour-order=GRBW",
    ],
)
@run_async
async def test_a_picture_comes_back_through_any_wiring(settings):
    picture = noise(6, 4) | 128  # no level is so dim that rounding shows
    with board.open(displays=f"{PANEL},size=6x4,max-milliamps=none,{settings}") as leds:
        *_, rgba = await look(leds, picture)
    assert np.abs(rgba[..., :3].astype(int) - picture).max() <= 2
    assert rgba[..., 3].all()


@run_async
async def test_gamma_turning_and_a_missing_led_show():
    picture = np.array([[[255, 0, 0], [64, 64, 64], [9, 9, 9]]], np.uint8)
    with board.open(displays=f"{PANEL},map=[[0,1,-1]],mirror=true,{AS_DRAWN}") as leds:
        *_, rgba = await look(leds, picture[:, ::-1])
    # A quarter of the light is 136 in a screen's own gamma.
    assert rgba.tolist() == [[[255, 0, 0, 255], [136, 136, 136, 255], [0, 0, 0, 0]]]


@run_async
async def test_the_current_is_that_of_the_levels_that_a_real_panel_would_get():
    white = np.full((16, 16, 3), 255, np.uint8)
    with board.open(displays=PANEL) as leds:
        _, dark, _ = await look(leds, 0 * white)
        welcome, lit, rgba = await look(leds, white)
    sent = encoder_of("ws2812")(white)
    assert (dark["milliamps"], welcome["limit"]) == (256, 850)
    assert lit["milliamps"] == round(256 + int(sent.sum()) * 20 / 255) <= 850
    assert rgba[..., :3].max() < 64


@pytest.mark.parametrize("size", [(1, 1), (64, 32), (512, 512)])
@run_async
async def test_any_size_opens_with_no_other_setting(size):
    with board.open(displays="{},size={}x{}".format(PANEL, *size)) as leds:
        *_, rgba = await look(leds, np.full((1, 1, 3), 255, np.uint8))
    assert (rgba.shape[1::-1], rgba[..., :3].any()) == (size, True)


@run_async
async def test_it_stands_in_for_a_files_hardware():
    picture = np.zeros((8, 4, 3), np.uint8)
    picture[0, 0] = 255
    with board.open(board.loads(FILE), displays=f"{PANEL},max-milliamps=300") as leds:
        welcome, frame, rgba = await look(leds, picture)
        assert leds.config.claims() == {}
    assert (welcome["limit"], welcome["pads"]) == (300, [0, 1, 2])
    assert frame["milliamps"] == 32 + 20  # one white LED, and not three coloured ones
    assert np.array_equal(rgba[..., :3], picture)


@pytest.mark.parametrize("kind", ["hub75", "unicorn-hd", "sense-hat", "wled,host=127.0.0.1"])
@run_async
async def test_it_stands_in_for_every_kind_of_display(kind):
    config = board.Config().choose(kind, [])
    with board.open(config, displays=PANEL) as leds:
        *_, rgba = await look(leds, np.array([[[0, 0, 255]]], np.uint8))
    assert rgba.shape[1::-1] == encoder_of(kind).size
    assert rgba.any(axis=(0, 1)).tolist() == [False, False, True, True]


def test_a_files_controls_stay_if_they_are_named_or_the_panel_is_one_of_several():
    config = board.loads(FILE)
    for displays, controls in [([PANEL], ["buttons"]), ([PANEL, "sk6812"], None)]:
        assert 26 in config.choose(displays, controls).claims()


@run_async
async def test_presses_arrive_and_a_page_that_goes_lets_go():
    with board.open(displays=f"{PANEL},players=2") as leds:
        async with visiting(link_of(leds)) as party:
            one, other = await join(party), await join(party)
            for page, edges in [(one, [[1, "hint", True]]), (other, [[1, "hint", False]])]:
                await page.send("keys", edges=edges)
                await page.next("pong")
            assert (leds.wait(20).player, leds.wait(0.05)) == (1, None)
        kinds = [event.kind for event in iter(lambda: leds.wait(0.5), None)]
        assert kinds[-1] == "release"


@run_async
async def test_a_bad_message_is_refused_whole():
    good = [0, "main", True]
    bad = [{}, [good, [1, "main", True]], [[0, "jump", True]], [[False, "up", True]], [[0, "up"]]]
    with board.open(displays=PANEL) as leds:
        async with visiting(link_of(leds)) as party:
            page = await join(party)
            for text in [*(json.dumps({"type": "keys", "edges": one}) for one in bad), "[" * 1000]:
                await page.socket.send_str(text)
                await page.next("refused")
        assert leds.wait(0) is None


@run_async
async def test_it_has_the_web_pages_guards():
    with board.open(displays=PANEL) as leds:
        assert link_of(leds).startswith("http://127.0.0.1:")
        async with visiting(link_of(leds)) as party:
            stranger = await party.connect()
            await stranger.send("join", code="a" * 12, token="")
            assert (await stranger.close_code(), stranger.heard) == (WRONG_CODE, [])
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await party.connect(Origin="http://other.invalid")
            async with party.session.get(party.origin, headers={"Host": "other.invalid"}) as answer:
                assert answer.status == 403


def test_board_test_prints_one_link_for_all_its_steps(run):
    status, printed, said = run(f"board test --display {PANEL} --seconds 0")
    assert (status, len(re.findall("http://", said))) == (0, 1)
    assert re.findall(r"(?m)^(?:browser: )?(\w+)$", printed) == [
        *("colours", "wiring", "picture", "controls")
    ]


def test_board_test_says_that_it_cannot_fail_here_in_place_of_advice(run, tmp_path):
    (file := tmp_path / "board.toml").write_text(FILE)
    for flags in ("", f" --config {file}"):
        printed = run(f"board test{flags} --display {PANEL} --seconds 0")[1]
        assert printed.count("cannot fail") == 3
        assert " = " not in printed


def test_a_terminal_game_gets_the_panels_link_beside_the_web_pages():
    phones = Invitation("http://127.0.0.1:1/#code", "", ("Some advice.",))
    with board.open(displays=PANEL) as leds:
        both = leds.invitation(phones)
        assert (both.link, both.advice[-1]) == (phones.link, "Some advice.")
        assert link_of(leds) in both.advice[0]


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(board.ConfigError, match=f"browser: cannot listen .* {port}: .*or port"):
            board.open(displays=f"browser,port={port}")


def test_a_missing_extra_is_named(monkeypatch):
    for name in ("glowgrid.web", browser_server.__name__):
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "aiohttp", None)
    with pytest.raises(board.ConfigError, match=r"glowgrid\[web\]"):
        board.open(displays=PANEL)
