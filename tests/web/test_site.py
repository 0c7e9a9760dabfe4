"""The built manual in real Chromium."""

import pytest
from browser_rig import see

pytestmark = pytest.mark.slow

OVERFLOWS = """() => [...document.querySelectorAll("article, article *")]
    .filter((one) => one.clientWidth && one.scrollWidth > one.clientWidth + 1).length"""


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page


def test_the_search_finds_flags_and_plain_questions(site, page):
    page.goto(site)
    for query, wanted in [
        ("--vary", "commands.html#glowgrid-simulate"),
        ("wire a panel", "board.html#wiring"),
        ("--round-limit", "commands.html#glowgrid-play"),
        ("gg_zbot_play", "reference/c.html"),
    ]:
        page.fill("[name=query]", "")
        page.keyboard.type(query)
        see(page, f".md-search-result__item:nth-child(-n+3) a[href*='{wanted}']")


def test_the_commands_fit_a_phone(site, page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{site}reference/commands.html")
    see(page, "dt", "--vary")
    assert page.evaluate(OVERFLOWS) == 0


@pytest.mark.parametrize("name", ["commands", "python", "front-ends", "c"])
def test_the_reference_does_not_send_its_reader_to_itself(site, page, name):
    text = page.request.get(f"{site}reference/{name}.html").text()
    assert ("glowgrid" in text, "built manual" in text) == (True, False)


def test_the_front_page_leads_to_the_game_and_back(site, page):
    page.goto(site)
    page.get_by_role("link", name="Play both in your browser").click()
    page.get_by_role("link", name="Open the game").click()
    see(page, "#caption", "Red to move")
    page.get_by_role("button", name="New game").click()
    page.get_by_role("link", name="The manual").click()
    see(page, "h1", "glowgrid")
