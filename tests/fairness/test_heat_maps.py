"""The core's heat maps are counted again from games that are replayed move by move."""

import numpy as np
import pytest

import glowgrid as gg

WALLED = gg.loads("""
    * . . X . * .
    . . * X . . 2
    1 . . . * X .
    . * X . . . *
    . . . * . 3 .
""")
STEEP = [[0, 1, 0, 2, 0], [1, 0, 1, 0, 0], [0, 1, 2, 1, 0], [0, 0, 1, 0, 1], [1, 2, 0, 1, 0]]
BETWEEN_STEPS = gg.Maze(3, round_limit=12)
BETWEEN_STEPS.play(["b2+", "c3+", "a4+"])
STARTS = {
    "random set-ups": gg.ZBot(shade=4, size=(16, 9)),
    "walls": WALLED,
    "eight": gg.ZBot.random(1, players=8, shade=2, idle_limit=30),
    "maze": gg.Maze(4, round_limit=20),
    "maze, steep": gg.Maze.from_position(STEEP, players=2, round_limit=6, guard=True),
    "maze, between steps": BETWEEN_STEPS,
}


def marks_of(final):
    """Each map's name, player and square, once for a game."""
    game, marks = final.root(), set()
    for step in final.history:
        if game.phase == "race":
            move = game.preview(step)
            marks |= {("taken", game.to_move, gg.square_xy(at)) for at in move.scored}
            marks |= (
                {("crashed", game.to_move, gg.square_xy(move.square))} if move.crashed else set()
            )
        elif game.name == "maze":
            for player, name in enumerate(map(game.action_name, step)):
                square = gg.square_xy(name[:2])
                if game.phase == "click":
                    marks.add(({"+": "raised", "-": "lowered"}[name[2]], player, square))
                else:
                    start = gg.square_xy(game.cubes[player])
                    path = set(map(tuple, gg.line(start, square))) - {start}
                    marks |= {("crossed", player, each) for each in path}
        game.play(step)
    return marks


def expected_maps(games):
    first = games[0]
    shape = len(games), first.players, *(first.size[::-1] if first.name == "zbot" else (5, 5))
    marked = {
        name: np.zeros(shape) for name in ("taken", "crashed", "raised", "lowered", "crossed")
    }
    won, scores = np.zeros((2, *shape))
    for number, game in enumerate(games):
        sharers = list(game.winners or range(game.players))
        won[number, list(game.winners)], scores[number, sharers] = 1, 1 / len(sharers)
        for name, player, (x, y) in marks_of(game):
            marked[name][number, player, y, x] = 1

    def mean(values, among, least=1):
        count = among.sum(0)
        return (values * among).sum(0) / np.where(count >= least, count, np.nan)

    if first.name == "maze":
        return {name: mean(marked[name], won) for name in ("raised", "lowered", "crossed")}
    taken = marked["taken"]
    swing = mean(scores, taken, 30) - mean(scores, 1 - taken, 30)
    return {"taken": taken.mean(0), "swing": swing, "crashed": marked["crashed"].mean(0)}


def check(start, bot, **settings):
    found = gg.balance(start, bots=bot, within=0.05, seed=3, **settings)
    run = gg.simulate(start, found.games, bots=found.bots, seed=3)
    wanted = expected_maps([run.game(index) for index in range(found.games)])
    assert found.heat_maps.keys() == wanted.keys()
    for name, values in wanted.items():
        np.testing.assert_allclose(found.heat_maps[name], values, atol=1e-12, err_msg=name)
    return wanted


@pytest.mark.parametrize("kernel", gg.kernels())
@pytest.mark.parametrize("start", STARTS)
def test_on_each_kernel(monkeypatch, start, kernel):
    monkeypatch.setenv("GLOWGRID_KERNEL", kernel)
    wanted = check(STARTS[start], "quick~0.2", threads=3)
    assert all(np.nansum(np.abs(wanted[name])) for name in wanted.keys() - {"swing"})


@pytest.mark.parametrize("bot", ["greedy~0.1", "random"])
@pytest.mark.parametrize("start", ["walls", "maze, between steps"])
def test_with_other_judges(start, bot):
    wanted = check(STARTS[start], bot, threads=2)
    assert all(np.nansum(np.abs(values)) for values in wanted.values())
