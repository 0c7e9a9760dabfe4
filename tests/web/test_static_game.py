"""The game in the manual's site, in real Chromium on a small phone."""

import json
from pathlib import Path

import pytest
from browser_rig import in_sight, see
from rigs import until

import glowgrid as gg
from glowgrid.draw import palettes as ink
from glowgrid.text import status

pytestmark = pytest.mark.slow

SAMPLE = Path(__file__).parents[1] / "stored/format-1-browser-game.json"
KEY = "glowgrid game"
TO_READ = ["#panel", "#caption", "#standings span", "#bar button", ".pad .name", ".pad button"]
# Animations and the waits against double taps pass at once.
HURRY = """{
    const now = performance.now.bind(performance), wait = setTimeout;
    performance.now = () => 40 * now();
    setTimeout = (f, ms, ...rest) => wait(f, f.name === "draw" ? ms / 40 : ms, ...rest);
}"""
# The middle of the LEDs that choose an action, as shares of the panel's width and height.
PLACE = """async ([record, player, action, hold]) => {
    const gg = await import("./dist/index.js");
    const game = gg.loads(record), size = document.getElementById("glow").width, found = [];
    for (let x = 0; x < size; x++) for (let y = 0; y < size; y++) {
        const screen = new gg.Screen(game, { size });
        screen.ask(player);
        if (screen.touch(x, y, { hold }) === action) found.push([x, y]);
    }
    const mean = (axis) => found.reduce((sum, at) => sum + at[axis] + 0.5, 0) / found.length;
    return found.length ? [mean(0) / size, mean(1) / size] : null;
}"""

LIT = """(rgb) => {
    const glow = document.getElementById("glow");
    const { data } = glow.getContext("2d").getImageData(0, 0, glow.width, glow.height);
    return data.some((_, at) => at % 4 === 0 && rgb.every((level, i) => data[at + i] === level));
}"""


class Phone:
    def __init__(self, page, address):
        self.page, self.address = page, address

    def open(self, stored=None):
        if stored is not None:
            self.page.goto(f"{self.address}icon.svg")
            self.page.evaluate("(pair) => localStorage.setItem(...pair)", [KEY, stored])
        self.page.goto(self.address)
        see(self.page, "#standings", "Red")

    def begin(self, game, opponent):
        """With a position of the test's own, as the page deals at random."""
        fields = {"record": game.dumps(), "opponent": opponent, "choices": []}
        self.open(json.dumps({"format": 1, "palette": "standard", **fields}))

    @property
    def text(self):
        return self.page.evaluate("(key) => localStorage.getItem(key)", KEY)

    @property
    def stored(self):
        return json.loads(self.text)

    @property
    def game(self):
        return gg.loads(self.stored["record"])

    def see_light(self, which, palette="standard"):
        until(lambda: self.page.evaluate(LIT, ink.colours(palette)[which].tolist()))

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()

    def start(self, board, opponent):
        self.click("New game")
        for choice in (board, opponent):
            self.page.get_by_label(choice).tap()
        self.click("Start")

    def whose_turn(self):
        """Waits for the bot. None once the game is over."""
        until(lambda: self.page.locator(".due").count() or self.game.over)
        name = self.page.inner_text(".pad .name").lower()
        return None if self.game.over else gg.COLOURS.index(name)

    def by_keys(self, game, player, action, press=None):
        name = game.action_name(action)
        if game.name == "zbot":
            (x, y), (to_y, to_x) = (1, 1), divmod(action, 3)
        else:
            (x, y), (to_x, to_y) = gg.square_xy(game.cubes[player]), gg.square_xy(name[:2])
        keys = ["Right"] * (to_x - x) + ["Left"] * (x - to_x)
        keys += ["Up"] * (to_y - y) + ["Down"] * (y - to_y)
        for key in [*keys, "Button", *{"+": ["Up"], "-": ["Down"]}.get(name[-1], [])]:
            (press or self.type)(key)

    def type(self, key):
        self.page.keyboard.press("Enter" if key == "Button" else f"Arrow{key}")

    def by_pad(self, game, player, action):
        self.by_keys(game, player, action, self.click)

    def by_touch(self, game, player, action):
        hold = game.action_name(action).endswith("-")
        place = self.page.evaluate(PLACE, [game.dumps(), player, action, hold])
        if place is None:  # it aims past the edge, where another steer has the square
            return self.by_pad(game, player, action)
        box = self.page.locator("#panel").bounding_box()
        x, y = box["x"] + place[0] * box["width"], box["y"] + place[1] * box["height"]
        if not hold:
            return self.page.touchscreen.tap(x, y)
        touch, before = self.page.context.new_cdp_session(self.page), self.chosen(game, player)
        send = "Input.dispatchTouchEvent"
        touch.send(send, {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        until(lambda: self.chosen(game, player) != before)
        return touch.send(send, {"type": "touchEnd", "touchPoints": []})

    def chosen(self, game, player):
        """The name of what the player has chosen in this position, if anything."""
        stored = self.stored
        later = gg.loads(stored["record"]).history[len(game.history) :]
        if not later:
            return dict(stored["choices"]).get(player)
        return game.action_name(later[0][player] if game.name == "maze" else later[0])

    def download(self, folder):
        with self.page.expect_download() as started:
            self.click("Download")
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path


@pytest.fixture
def phone(browser, site):
    """No page may raise, or ask for anything outside the site."""
    faults = []
    with browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True) as context:
        context.add_init_script(HURRY)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", lambda asked: asked.url.startswith(site) or faults.append(asked.url))
        yield Phone(context.new_page(), f"{site}game/")
    assert faults == []


@pytest.mark.parametrize(
    ("game", "opponent", "enter"),
    [
        (gg.ZBot.random(3, size=8, shade=3), "easy", Phone.by_touch),
        (gg.ZBot.random(4, size=8, shade=2), "human", Phone.by_keys),
        (gg.Maze(2, guard=True), "beginner", Phone.by_keys),
        (gg.Maze(2, guard=True), "human", Phone.by_touch),
    ],
    ids=["race-touch-bot", "race-keys-person", "maze-keys-bot", "maze-touch-person"],
)
def test_a_whole_game_replays_to_the_same_result(phone, game, opponent, enter, tmp_path, run):
    people = gg.Bot("search:2000", seed=1), gg.Bot("random" if game.name == "maze" else "greedy", 1)
    phone.begin(game, opponent)
    while (player := phone.whose_turn()) is not None:
        game = phone.game
        action = people[player](game, player)
        in_sight(phone.page, *TO_READ)
        enter(phone, game, player, action)
        assert phone.chosen(game, player) == game.action_name(action)
    record = gg.load(path := phone.download(tmp_path))
    assert record.over
    see(phone.page, "#caption", status(record).replace("Red and green tie", "A tie"))
    if record.name == "zbot":
        scores = phone.page.locator("#standings span").all_inner_texts()
        assert [int(score.split()[-1]) for score in scores] == list(record.scores)
    see(phone.page, "#caption", "rematch")
    in_sight(phone.page, *TO_READ)
    phone.click("Button")
    assert (phone.game.over, phone.game.name) == (False, record.name)
    assert run(f"review {path}")[0] == 0


def test_every_level_answers_in_both_games(phone):
    phone.open()
    for board in ("16×16", "Maze"):  # noqa: RUF001
        for level in gg.bots.revisions.LEVELS:
            phone.start(board, level)
            game = phone.game
            assert phone.stored["opponent"] == level
            phone.by_pad(game, phone.whose_turn(), gg.Bot("greedy", seed=1)(game, 0))
            steps = len(game.history) + (2 if game.name == "zbot" else 1)
            until(lambda steps=steps: len(phone.game.history) >= steps)
    assert phone.page.workers


def test_a_stored_game_of_format_1_opens_with_its_secret_choice(phone):
    phone.open(SAMPLE.read_text())
    see(phone.page, "#caption", "Round 2: green to click; red looks away")
    assert phone.stored == json.loads(SAMPLE.read_text())
    phone.see_light(ink.PLAYER + 1, "colour-blind")
    phone.by_keys(phone.game, 1, phone.game.action_number("d4-"))
    assert phone.game.dumps().split()[-2:] == ["a3-", "d4-"]


def test_a_reload_and_a_second_tab_keep_the_game_and_undo_takes_a_move_back(phone):
    phone.open()
    first = phone.game
    phone.click("Undo")
    see(phone.page, "#caption", "no move to take back")
    phone.click("Button")
    until(lambda: len(phone.game.history) > len(first.history) + 1)
    played = phone.text
    phone.open()
    assert phone.text == played
    other = Phone(phone.page.context.new_page(), phone.address)
    other.open()
    other.start("Maze", "second person")
    see(phone.page, "#caption", "Round 1")
    phone.open(played)
    phone.page.keyboard.press("u")
    assert phone.game.history == first.history


@pytest.mark.parametrize(
    "change",
    [
        {"format": 2},
        {"record": "<b>nonsense</b>"},
        {"record": "game: zbot\nmoves: a1", "choices": []},
        {"choices": [[0, "c3+"]]},
    ],
)
def test_a_stored_game_that_cannot_be_opened_stays_until_a_new_one_starts(phone, change):
    stored = json.dumps(json.loads(SAMPLE.read_text()) | change)
    phone.open(stored)
    see(phone.page, "#troubles", "cannot be opened")
    phone.click("Button")
    assert phone.text == stored
    phone.start("Maze", "Hard")
    assert (phone.stored["opponent"], phone.page.inner_text("#troubles")) == ("hard", "")


def test_a_browser_that_stores_nothing_says_so_and_plays_on(phone):
    phone.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    phone.open()
    phone.start("Maze", "second person")
    phone.by_pad(gg.Maze(), 0, gg.Maze().action_number("a2+"))
    see(phone.page, "#caption", "green to click")
    see(phone.page, "#troubles", "Not saved")


def test_a_bot_whose_tables_did_not_come_says_so_and_tries_again(phone):
    phone.page.context.route("**/*.tables", lambda route: route.abort())
    phone.begin(gg.Maze(2), "beginner")
    see(phone.page, "#troubles", "Green cannot move")
    phone.page.context.unroute("**/*.tables")
    phone.click("Left")
    until(lambda: phone.stored["choices"])
    assert phone.page.inner_text("#troubles") == ""


def test_a_crash_a_hint_and_the_rules_are_told(phone):
    phone.begin(gg.ZBot.from_position(["a1", "d4"], ["h8"], size=8), "human")
    phone.click("Hint")
    for light in (ink.PLAYER, ink.POINT, ink.HINT):
        phone.see_light(light)
    for key in ("Left", "Button"):
        phone.click(key)
    see(phone.page, "#caption", "Red crashed")
    phone.click("How to play")
    see(phone.page, "#rules", "keeps its velocity")
    in_sight(phone.page, "#key button")
    see(phone.page, "#lights", "A wall")
