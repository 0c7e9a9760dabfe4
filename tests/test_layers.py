"""Imports and includes point down only, as docs/architecture.md draws them."""

import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

PYTHON = [
    "__main__",
    "cli",
    "session",
    "terminal leds rl",
    "board",
    "web",
    "__init__",
    "table",
    "fairness reviews",
    "reports",
    "runs",
    "bots batches games",
    "draw record",
    "console description embedding imports shutdown text",
    "_core",
]
C = ["api", "engine", "games", "draw", "grid", "simd", "platform", "include"]


def python_uses(text):
    for module, names in re.findall(
        r"^\s*from glowgrid(\.\w+)?\S* c?import (.*)", text, re.MULTILINE
    ):
        for name in [module[1:]] if module else re.findall(r"\w+", names):
            is_part = any((ROOT / "src/glowgrid" / (name + end)).exists() for end in ("", ".py"))
            yield name if is_part else "__init__"
    yield from re.findall(r"^\s*import glowgrid\.(\w+)", text, re.MULTILINE)


def c_uses(text):
    return re.findall(r'^#\s*include "(\w+)/', text, re.MULTILINE)


@pytest.mark.parametrize(
    ("folder", "pattern", "layers", "uses"),
    [("src/glowgrid", "*.p[yx]*", PYTHON, python_uses), ("csrc", "*.[ch]", C, c_uses)],
    ids=["python", "c"],
)
def test_nothing_points_up_or_round(folder, pattern, layers, uses):
    depth = {part: level for level, parts in enumerate(layers) for part in parts.split()}
    graph = {}
    for file in (ROOT / folder).rglob(pattern):
        if file.suffix != ".pyc":
            part = file.relative_to(ROOT / folder).parts[0].removesuffix(".py")
            used = set(uses(file.read_text())) - {part}
            assert all(depth[other] >= depth[part] for other in used), f"{file} uses {used}"
            graph.setdefault(part, set()).update(used)
    assert len(list(TopologicalSorter(graph).static_order())) >= len(layers)


def test_cython_and_templates_read_no_private_member_of_another_object():
    """Ruff sees to the Python files."""
    files = [*ROOT.glob("src/**/*.pxi"), *ROOT.glob("src/**/templates/*.html")]
    reads = {file.name: re.findall(r"(?<!\bself)\._[a-z]\w*", file.read_text()) for file in files}
    assert {"game.pxi", "review.html"} <= reads.keys()
    assert not {name: found for name, found in reads.items() if found}


def test_importing_glowgrid_loads_no_library_but_numpy():
    script = (
        "import sys; before = set(sys.modules); import glowgrid; print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    libraries = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert {name for name in libraries if "cython" not in name} <= {"glowgrid", "numpy"}
