"""Reads the HTML pages back with a parser, and opens them in a browser."""

import re
import shutil
from contextlib import contextmanager
from html.parser import HTMLParser
from pathlib import Path
from xml.etree.ElementTree import TreeBuilder

import pytest

HOSTILE = "<script>alert(1)</script>\"'><img src=x onerror=alert(1)>&amp;"


class Tree(HTMLParser):
    """Refuses tags that do not pair up."""

    def __init__(self):
        super().__init__()
        self.builder, self.open = TreeBuilder(), []

    def handle_starttag(self, tag, attributes):
        self.builder.start(tag, dict(attributes))
        self.open.append(tag)
        if tag == "meta":
            self.handle_endtag(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag
        self.builder.end(tag)

    def handle_data(self, data):
        self.builder.data(data)


def parsed(path):
    tree = Tree()
    tree.feed(Path(path).read_text(encoding="utf-8"))
    assert not tree.open
    page = tree.builder.close()
    for element in page.iter():
        assert element.tag not in ("script", "img", "link", "iframe", "image", "use")
        assert not any(name == "src" or name.startswith("on") for name in element.attrib)
        assert element.get("href", "#").startswith("#")
    assert not re.search(r"@import|url\([^#]", page.find("head/style").text)
    return page


def text(element):
    return "".join(element.itertext())


def of_class(element, name):
    return [each for each in element.iter() if name in each.get("class", "").split()]


def part(page, name):
    return page.find(f".//*[@id='{name}']")


def numbers(words):
    return [float(n.replace(",", "")) for n in re.findall(r"\d[\d,]*(?:\.\d+)?", words)]


def facts(element, name):
    return {text(pair[0]): numbers(text(pair[1]))[0] for pair in of_class(element, name)[0]}


def strips(element, name):
    """Each row's value, and the two ends of its line."""
    return [numbers(text(cell)) for cell in of_class(of_class(element, name)[0], "figures")]


def percents(*shares):
    return pytest.approx([100 * share for share in shares], abs=0.0501)


@contextmanager
def phone():
    from playwright.sync_api import sync_playwright

    flags = ["gpu", "quic", "background-networking", "component-update", "sync"]
    flags = ["--no-first-run", *(f"--disable-{flag}" for flag in flags)]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield browser.new_page(viewport={"width": 340, "height": 700})


def check_on_a_phone(tab, path):
    events = []
    tab.on("request", lambda request: events.append(request.url))
    tab.on("console", lambda message: events.append(message.text))
    tab.goto(path.as_uri())
    assert len(events) == 1, "the page is all that is fetched, and nothing is logged"
    assert tab.evaluate("document.documentElement.scrollWidth") == 340
    edges = "[...document.querySelectorAll('td')].map(e => e.getBoundingClientRect().right)"
    assert max(tab.evaluate(edges)) <= 340, "no cell of a table is out of sight"
    tags = tab.evaluate("[...document.querySelectorAll('*')].map(e => e.localName)")
    assert tags == [element.tag for element in parsed(path).iter()]
