"""The examples in the README and the docs."""

import doctest
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

import glowgrid as gg
from glowgrid.cli import main, make_parser

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted
    assert not outcome.failed


def test_example_records():
    records = [record for page in PAGES for record in blocks(page, "record")]
    assert {gg.loads(record).name for record in records} == {"zbot", "maze"}


def commands(page):
    return re.findall(r"^    (glowgrid [^#\n]*)", page.read_text(), re.MULTILINE)


def shortened(words):
    """With few games, and fewer still where bots think."""
    if words[0] not in ("simulate", "tournament") or "--show" in words:
        return words
    thinks = words[0] == "tournament" or "--bots" in words
    return [*words, "--games", "2" if thinks else "50"]


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda p: p.name)
def test_commands(page, tmp_path, monkeypatch, race):
    """Those that need a person, a device, a cluster or training have their own tests."""
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    race.save("game.txt")
    gg.Maze().save("columns.txt")
    for command in " && ".join(commands(page)).split(" && "):
        words = shlex.split(command.partition(" > ")[0])[1:]
        make_parser().parse_args(words)
        if not re.search("^glowgrid (play|board)|--scheduler|--workers|train_zbot", command):
            assert main(shortened(words)) == 0, command


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
