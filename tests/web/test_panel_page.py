"""The browser panel in real Chromium."""

import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager

import numpy as np
import pytest
from browser_rig import PATIENT, SERVER_GONE, in_sight, see
from led_rig import WINNING_MAZE, Rig
from rigs import until

import glowgrid as gg
from glowgrid import board, draw
from glowgrid._core.names import COLOURS
from glowgrid.board.displays import browser_server
from glowgrid.board.inputs import Timing
from glowgrid.bots import Bot
from glowgrid.draw import palettes as ink
from glowgrid.leds import Front
from glowgrid.table import Host, Table
from glowgrid.web import limits

pytestmark = pytest.mark.slow

DESKTOP, PHONE, SIDEWAYS = (1000, 640), (360, 560), (640, 360)
TO_READ = ["#panel", "#caption", "#size", "#current", ".pad .name", ".pad button"]
KEYBOARD = [
    {"up": "w", "down": "s", "left": "a", "right": "d", "main": "Space"},
    {way: f"Arrow{way.title()}" for way in ("up", "down", "left", "right")} | {"main": "Enter"},
]
LIGHT = """() => {
    const glow = document.getElementById("glow");
    return [...glow.getContext("2d").getImageData(0, 0, glow.width, glow.height).data];
}"""
SPILLS = """() => [...document.querySelectorAll(".pad")].some((pad) =>
    [...pad.querySelectorAll("h2 span")].some((words) =>
        words.getBoundingClientRect().right > pad.getBoundingClientRect().right))"""


@pytest.fixture
def page(browser, monkeypatch):
    """No page may raise, or break its policy."""
    for limit in ("JOIN_SECONDS", "HEARTBEAT_SECONDS"):
        monkeypatch.setattr(limits, limit, 3600)
    for delay in ("hold", "repeat_delay"):  # a busy machine must not turn a tap into a hold
        monkeypatch.setattr(Timing, delay, 10)
    monkeypatch.setattr(browser_server, "_links", {})
    page, faults = browser.new_page(has_touch=True), []
    page.add_init_script(PATIENT)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    yield page
    page.close()
    assert [fault for fault in faults if not SERVER_GONE.search(str(fault))] == []


def visit(page, link, window=DESKTOP, pads="All"):
    page.set_viewport_size(dict(zip(("width", "height"), window, strict=True)))
    page.goto(link)
    see(page, "#current", "mA")
    if pads and page.locator("#picker button").count():
        page.get_by_role("button", name=pads).click()


class People(Rig):
    """Enters actions as on a real board, by the page's keys or by touching its pads."""

    def __init__(self, page, table, leds, front, touch):
        self.page, self.table, self.leds, self.front = page, table, leds, front
        self.by_touch = touch

    def tap(self, keys, on=0):
        for key in keys.split():
            if self.by_touch:
                box = self.page.locator(f"[data-pad='{on}'][data-key={key}]").bounding_box()
                self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            else:
                self.page.keyboard.press(KEYBOARD[on][key])

    def settle(self):
        def ready():
            self.leds.wake()
            screen, view = self.front._screen, self.view
            shown = (screen.view.turn, screen.view.waiting) == (view.turn, view.waiting)
            return view.waiting == view.people and shown and not screen.animation._clips

        until(ready)
        time.sleep(0.02)  # for clips that were being added just then
        until(ready)

    def play(self, player, action, on):
        before = self.view
        if self.by_touch and self.page.locator("#picker button").count():
            self.page.get_by_role("button", name=f"Pad {on + 1}").tap()
        see(self.page, f".due:has([data-pad='{on}'])", COLOURS[player])
        in_sight(self.page, *TO_READ)
        self.enter(player, action, on)
        until(lambda: (view := self.view).turn != before.turn or player not in view.waiting)
        self.settle()


@contextmanager
def playing(page, game, seats, settings, window, touch=False):
    with ExitStack() as stack:
        config = board.loads("format = 2\n[play]\nidle-seconds = 0")
        leds = stack.enter_context(board.open(config, displays=f"browser,port=0,{settings}"))
        host = stack.enter_context(Host(Table(game, seats, seed=1), pace=0))
        front = Front(host, leds, clock=lambda: 50 * time.monotonic())
        (thread := threading.Thread(target=front.run)).start()
        stack.callback(thread.join)
        stack.callback(front.stop)
        visit(page, leds.invitation(None).link, window)
        people = People(page, host.table, leds, front, touch)
        people.settle()
        yield people


@pytest.mark.parametrize(
    ("seats", "settings", "window"),
    [("human,greedy", "size=16x16", DESKTOP), ("human,human", "size=32x16,players=2", SIDEWAYS)],
)
def test_a_whole_race_on_the_keyboard(page, seats, settings, window):
    person = Bot("greedy", seed=1)
    with playing(page, gg.ZBot(size=8, shade=2), seats, settings, window) as people:
        while not (game := people.game).over:
            action = person(game)
            people.play(game.to_move, action, on=people.view.seats[game.to_move].number)
            assert people.game.history[len(game.history)] == action
        see(page, "#caption", "Red {}, green {}. Press the button".format(*game.scores))
        assert re.match("Red|Green", page.inner_text("#caption"))
        in_sight(page, *TO_READ)
        people.tap("main")
        see(page, "#caption", "Red 0, green 0")


@pytest.mark.parametrize(
    ("settings", "window"), [("size=16x16,players=2", PHONE), ("size=5x5", SIDEWAYS)]
)
def test_a_whole_maze_by_touch(page, settings, window):
    with playing(page, gg.Maze(2), "human", settings, window, touch=True) as people:
        for number, action in enumerate(WINNING_MAZE):
            see(page, "#caption", f"all to {people.game.phase}")
            people.play(number % 2, action, on=number % 2 if "players" in settings else 0)
        assert people.game.dumps().partition("moves:")[2].split() == WINNING_MAZE
        see(page, "#caption", "Red wins")
        in_sight(page, *TO_READ)


def test_eight_pads_and_the_menu_fit_every_window(page):
    with playing(page, gg.ZBot(8), "human", "size=64x64,players=8", DESKTOP):
        for words in ("white 0", "Menu: back to the game"):
            for width, height in (PHONE, SIDEWAYS, DESKTOP):
                page.set_viewport_size({"width": width, "height": height})
                page.evaluate(
                    "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
                )
                see(page, "#caption", words)
                in_sight(page, *TO_READ)
                assert not page.evaluate(SPILLS)
            page.keyboard.press("m")


def test_the_page_shows_the_frame_and_outlasts_the_board(page):
    picture = draw.frame(gg.Maze(), (16, 8))
    for first in (True, False):
        with board.open(displays="browser,port=0,size=16x8,max-milliamps=none") as leds:
            leds.show(picture if first else picture[::-1])
            if first:
                visit(page, leds.invitation(None).link)
            see(page, "#offline:empty")
            wanted = (picture if first else picture[::-1]).astype(int)

            def drawn(wanted=wanted):
                light = np.reshape(page.evaluate(LIGHT), (8, 16, 4))[..., :3]
                return np.abs(light - wanted).max() <= 12  # the dimmest levels are coarse

            until(drawn)
        see(page, "#offline", "The board has stopped")
        in_sight(page, "#offline")


def test_a_storm_of_keys_all_arrives_and_leaving_the_window_lets_go(page):
    storm = """() => { for (let n = 0; n < 300; n++)
        dispatchEvent(new KeyboardEvent(n % 2 ? "keyup" : "keydown", { code: "Enter" })) }"""
    with board.open(displays="browser,port=0") as leds:
        visit(page, leds.invitation(None).link)
        page.evaluate(storm)
        page.keyboard.down("u")
        page.evaluate("dispatchEvent(new Event('blur'))")
        events = [leds.wait(20) for _ in range(302)]
    assert [event.key for event in events if event.tapped] == ["main"] * 150 + ["undo"]


def test_each_phone_picks_its_own_pad_and_keeps_it(page):
    with board.open(displays="browser,port=0,players=2") as leds:
        visit(page, leds.invitation(None).link, (360, 640), pads=None)
        assert page.locator(".pad .name").all_inner_texts() == ["Pad 1"]
        page.get_by_role("button", name="Pad 2").tap()
        page.reload()
        see(page, ".pad .name", "Pad 2")
        left = page.get_by_role("button", name="Left")
        assert min(left.bounding_box()[side] for side in ("width", "height")) >= 40
        left.tap()
        event = leds.wait(20)
        assert (event.player, event.key) == (1, "left")


def test_enter_works_the_focused_button_and_otherwise_plays(page):
    with board.open(displays="browser,port=0") as leds:
        visit(page, leds.invitation(None).link)
        page.get_by_role("button", name="Undo").click()  # this takes no focus
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Hint").focus()
        for key in ("Enter", "Space", "ArrowUp", "Enter"):
            page.keyboard.press(key)
        keys = [event.key for event in (leds.wait(20) for _ in range(12)) if event.tapped]
    assert keys == ["undo", "main", "hint", "hint", "up", "main"]


def test_the_key_has_the_panels_colours_and_a_trouble_shows(page):
    with playing(page, gg.ZBot(size=8, shade=2), "human", "size=16x16", PHONE) as people:
        people.table.report("disk", "Not saved: <b>full</b>")
        see(page, "#troubles", "Not saved: <b>full</b>")
        in_sight(page, "#troubles", *TO_READ)
        page.get_by_role("button", name="Key").click()
        in_sight(page, "#lights li")
        lamp = page.locator("#lights li", has_text="A point").locator("i")
        gold = "rgb({}, {}, {})".format(*ink.colours("standard")[ink.POINT])
        assert lamp.evaluate("(lamp) => getComputedStyle(lamp).backgroundColor") == gold
        page.keyboard.press("Enter")  # closes it, and plays nothing
        people.tap("left")
        people.settle()
        assert not page.is_visible("#lights")
        assert people.view.can_undo is False
    see(page, "#offline", "The board has stopped")
    assert page.locator(".due").count() == 0


def test_a_wrong_link_says_so(page):
    with board.open(displays="browser,port=0") as leds:
        page.goto(leds.invitation(None).link + "x")
        see(page, "#offline", "not the panel's")


def test_the_command_serves_the_panel_and_the_web_page_for_one_game(page):
    line = "play maze --seats human,human --display browser,port=0 --web --port 0 --no-save"
    with subprocess.Popen(
        [sys.executable, "-m", "glowgrid", *line.split()],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as child:
        try:
            links = (match[0] for said in child.stdout if (match := re.search(r"http\S+", said)))
            leds, phones = next(links), next(links)
            visit(page, leds)
            see(page, "#caption", "Red chooses")
            phone = page.context.browser.new_page()
            phone.add_init_script(PATIENT)
            phone.goto(phones)
            phone.get_by_label("Your name").fill("Guest")
            phone.get_by_role("button", name="Play red").press("Enter")
            see(page, "#caption", "Green chooses")
            phone.close()
        finally:
            child.terminate()
        assert child.wait(30) == 128 + signal.SIGTERM
