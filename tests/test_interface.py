import inspect
import pydoc
import re
import sys

import pytest
from interface import LISTINGS, stored_file

import glowgrid as gg


@pytest.mark.parametrize("name", LISTINGS)
def test_the_interface_changes_only_on_purpose(name):
    if name == "c" and sys.maxsize < 2**32:
        pytest.skip("the stored layouts are those of 64-bit machines")
    today, stored = set(LISTINGS[name]()), set(stored_file(name).read_text().splitlines())
    assert sorted(stored - today) == [], "each of these breaks needs an upgrade step"
    assert sorted(today - stored) == [], "in tests/, run: python -m interface"


@pytest.mark.parametrize("game", [gg.ZBot, gg.Maze])
def test_help_shows_a_games_real_arguments_and_no_private_names(game):
    parameters = inspect.signature(game).parameters
    assert {name: each.default for name, each in parameters.items()} == game().options
    page = pydoc.plain(pydoc.render_doc(game))
    assert f"{game.__name__}(players=" in page
    assert not re.search(r"\|  _[a-z]", page)
