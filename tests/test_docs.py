"""The examples in the README and the docs."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import glowgrid as gg
from glowgrid.cli import main, make_parser

ROOT = Path(__file__).parent.parent
TUTORIALS = sorted((ROOT / "docs/tutorials").glob("*.md"))
GUIDES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BESIDE_CODE = [ROOT / folder / "README.md" for folder in ("benches", "tests/fuzz", "training")]
PAGES = [
    ROOT / "CHANGELOG.md",
    *GUIDES,
    *TUTORIALS,
    *sorted((ROOT / "docs/reference").glob("*.md")),
    *BESIDE_CODE,
]
# These need a person, a device, a cluster or training, and have their own tests.
ONLY_PARSED = re.compile("^glowgrid (play|board (?!init))|--scheduler|--workers|train_zbot")


def name(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def run_python(text, page, variables):
    examples = doctest.DocTestParser().get_doctest(text, variables, page.name, str(page), 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples, clear_globs=False)
    assert outcome.attempted
    assert not outcome.failed
    return examples.globs


@pytest.mark.parametrize("page", [p for p in GUIDES if blocks(p, "pycon")], ids=name)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_python("\n".join(blocks(page, "pycon")), page, {})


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


@pytest.mark.parametrize("page", [p for p in GUIDES if commands(p)], ids=name)
def test_commands(page, tmp_path, monkeypatch, race):
    for folder in ("docs", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    if page.name != "README.md":  # whose reader has only the checkout
        race.save("game.txt")
        gg.Maze().save("columns.txt")
    for command in " && ".join(commands(page)).split(" && "):
        words = shlex.split(command.partition(" > ")[0])[1:]
        make_parser().parse_args(words)
        if not ONLY_PARSED.search(command):
            assert main(shortened(words)) == 0, command


@pytest.mark.slow
@pytest.mark.parametrize("page", TUTORIALS, ids=name)
def test_tutorials(page, tmp_path, monkeypatch, capsys):
    """Follows one from the top, at its full size. A text block is part of the last output.

    The C program is linked with the package's own library, so that nothing is built again.
    """
    monkeypatch.chdir(tmp_path)
    variables, printed = {}, None
    steps = r"^```(\w*)\n(.*?)^```|^    (glowgrid [^#\n]*)"
    for language, block, line in re.findall(steps, page.read_text(), re.MULTILINE | re.DOTALL):
        if language == "pycon":
            variables = run_python(block, page, variables)
        elif language == "c":
            Path("first.c").write_text(block)
            library = [f"-I{gg.get_include()}", gg.get_library(), "-pthread"]
            subprocess.run(
                ["cc", "-Wall", "-Werror", "first.c", *library, "-o", "first"], check=True
            )
            Path("race.txt").write_bytes(subprocess.check_output("./first"))
        elif language == "text":
            assert block in printed
        for command in filter(None, line.split(" && ")):
            words = shlex.split(command)[1:]
            make_parser().parse_args(words)
            if not ONLY_PARSED.search(command):
                assert main(words) == 0, command
                printed = capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
