"""The moves and the words that a table offers to every front end."""

import json

import pytest

import glowgrid as gg
from glowgrid.games import GAMES
from glowgrid.table.maze import legal_squares
from glowgrid.table.presenter import presenter
from glowgrid.table.zbot import steers, steers_by_square


def test_each_steer_says_what_it_would_do():
    game = gg.ZBot.from_position(["b2", "c3"], ["c2", "e5"], ["a2"], size=5)
    offered = steers(game)
    assert [offered[name].outcome for name in ("coast", "E", "NE")] == [
        "Coast ends on b2",
        "E scores 1 and ends on c2",
        "NE would end on another bot",
    ]
    assert offered["W"].outcome.startswith("W crashes at")
    assert steers(gg.ZBot()) == {}


def test_a_square_on_the_edge_gets_the_steer_that_does_not_crash():
    game = gg.ZBot.from_position(["a1", "d4"], ["c3"], size=5)
    aims = {square: steer.name for square, steer in steers_by_square(game).items()}
    assert aims == {"a1": "coast", "b1": "E", "a2": "N", "b2": "NE"}


def test_guarded_columns_are_not_offered():
    game = gg.Maze(2, guard=True)
    assert legal_squares(gg.Maze(2), 0) - legal_squares(game, 0) == {"c3", "e5"}


@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_presented_with_its_options(name):
    words = presenter(GAMES[name]())
    assert "limit" in words.rules()[-1]
    assert words.progress()
    assert json.loads(json.dumps(words.details())).keys() == words.details().keys()
