"""Makes web.png and panel.png in docs/images. Run it with PYTHONPATH=tests."""

import io
import threading
from pathlib import Path

from browser_rig import chromium, see
from PIL import Image
from playwright.sync_api import Browser

import glowgrid as gg
from glowgrid import board, web
from glowgrid.leds import Front
from glowgrid.table import Host, Table

WIDTH, HEIGHT, GAP = 360, 560, 8
IMAGES = Path(__file__).parents[1] / "images"


def photograph(browser: Browser, game: gg.Maze | gg.ZBot, key: str | None = None) -> Image.Image:
    """Red's phone, after this key is pressed."""
    with Host(Table(game, "human,easy")) as host, web.serve(host, port=0) as server:
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        page.goto(server.link)
        page.fill("#name", "Zoë")
        page.press("#name", "Enter")
        page.wait_for_selector("#prompt.yours")
        if key:
            page.keyboard.press(key)
        page.evaluate("document.activeElement.blur()")
        return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def photograph_panel(browser: Browser) -> None:
    """Red has taken hold of a column."""
    with Host(Table(gg.Maze(2), "human")) as host:
        leds = board.open(displays="browser,port=0,players=2")
        front = Front(host, leds)
        threading.Thread(target=front.run, daemon=True).start()
        page = browser.new_page(viewport={"width": 880, "height": 560})
        page.goto(leds.pages[0].invitation.link)
        see(page, ".due")
        for key in ("w", "d", "Space"):
            page.keyboard.press(key)
        page.wait_for_timeout(500)
        page.screenshot(path=IMAGES / "panel.png")
        front.stop()


def main() -> None:
    maze, race, bot = gg.Maze(), gg.ZBot(), gg.Bot("greedy", seed=1)
    maze.play(["b1-", "e4-", "b5-", "e1+"])
    while race.phase != "race" or sum(race.scores) < 5 or race.to_move != 0:
        race.play(bot(race))
    picture = Image.new("RGB", (2 * WIDTH + GAP, HEIGHT), "white")
    with chromium() as browser:
        picture.paste(photograph(browser, maze), (0, 0))
        picture.paste(photograph(browser, race, key="8"), (WIDTH + GAP, 0))
        photograph_panel(browser)
    picture.save(IMAGES / "web.png", optimize=True)


if __name__ == "__main__":
    main()
