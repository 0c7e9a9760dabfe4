"""Prints what the native library gives, as JSON. The package's tests must get the same."""

import json
import re
from dataclasses import asdict

import glowgrid as gg
from glowgrid import draw
from glowgrid.bots.builtin import NAMES, recipe_for
from glowgrid.bots.revisions import LEVELS

SMALL = {"size": 6, "shade": 3}
GAMES = [
    (gg.ZBot, {}),
    (gg.ZBot, {"players": 5, "size": (9, 7), "shade": 2, "corners": "solid", "idle_limit": 12}),
    (gg.Maze, {"round_limit": 20}),
    (gg.Maze, {"players": 3, "clicks": "once", "round_limit": 30, "guard": True}),
]
FIELDS = ["name", "players", "phase", "over", "end", "winners"]
OWN_FIELDS = {
    "zbot": ["size", "to_move", "idle", "points", "walls", "scores"],
    "maze": ["round", "heights", "cubes", "clicked"],
}
SPELLINGS = [
    *("Hard", "deep : 2k", "deep:1,500", "search:1e2", "mcts:.5k", "search:0.5ms"),
    *("quick~10%", "easy~0.25", "greedy~0", "quick~", "quick~2", "quick~0.00001", "quick~1~1"),
    *("", "hardest", "constructor", "hard:5", "quick:5", "deep:", "deep:5:5", "deep:1.5"),
    *("deep:0", "deep:-1", "deep:4294967297", "deep:3601s", "mcts:10000001", "search:0.0001ms"),
]


def camel_case(fields):
    return {re.sub("_(.)", lambda m: m[1].upper(), key): value for key, value in fields.items()}


def facts(game):
    found = {name: getattr(game, name) for name in FIELDS + OWN_FIELDS[game.name]}
    if game.name == "zbot":
        found["bots"] = [bot._asdict() for bot in game.bots]
    return camel_case(found)


def choices(bot, game):
    if game.name == "zbot":
        return bot(game)
    return [bot(game, player) for player in range(game.players)]


def whole_game(kind, options):
    game, bot, positions = kind(**options), gg.Bot("greedy~0.3", seed=1), []
    while True:
        steers = range(9 if game.phase == "race" else 0)
        legal = [game.legal_actions(player) for player in range(game.players)]
        previews = [game.preview(steer)._asdict() for steer in steers]
        positions.append({"facts": facts(game), "legal": legal, "previews": previews})
        if game.over:
            played = {"history": game.history, "record": game.dumps(), "positions": positions}
            return {"name": game.name, "options": camel_case(options), **played}
        game.play(choices(bot, game))


def bot_play(name, game):
    start, bot = game.dumps(), gg.Bot(name, seed=2**64 - 1)
    for _ in range(8):
        if not game.over:
            game.play(choices(bot, game))
    return {"bot": name, "start": start, "record": game.dumps()}


def is_bot(name):
    try:
        return bool(recipe_for(name))
    except ValueError:
        return False


def hint(bot, game):
    advice = asdict(gg.hint(game, bot, seed=3))
    advice.pop("route", None)
    return {"bot": bot, "start": game.dumps(), "advice": camel_case(advice)}


def solution(game):
    found = gg.solve(game)
    names = ["lead", "proven", "bounds", "actions", "line", "unfinished"]
    return {"start": game.dumps(), "solution": {name: getattr(found, name) for name in names}}


def run(game, games, **options):
    result = gg.simulate(game, games, seed=4, **options)
    names = ["games", "moves", "shortest", "longest", "wins", "ties", "crashes", "points"]
    totals = {name: getattr(result, name) for name in names}
    totals["ends"] = {end: count for end, count in result.ends.items() if count}
    totals["digest"] = str(result.digest)
    by_bot = [[bot.name, bot.wins, bot.ties, bot.score] for bot in result.by_bot]
    given = {"start": game.dumps(), "games": games, "options": camel_case(options)}
    return {**given, "totals": totals, "byBot": by_bot}


def picture(game, size, palette):
    pixels = draw.frame(game, size, palette=palette).tobytes().hex()
    return {"start": game.dumps(), "options": {"size": size, "palette": palette}, "rgb": pixels}


def starts():
    return [gg.ZBot.random(5, **SMALL), gg.Maze(2)]


def refusal(attempt, argument):
    try:
        attempt(argument)
    except ValueError as error:
        return [argument, f"{type(error).__name__}: {error}"]
    raise AssertionError(f"{argument} was accepted")


def after(game, action):
    game.play(action)
    return game


bots = [*NAMES, *(name for name in SPELLINGS if is_bot(name) and not name.endswith("s"))]
expected = {
    "version": gg.__version__,
    "levels": list(LEVELS),
    "dealt": gg.ZBot.random(7, index=3, players=3).dumps(),
    "games": [whole_game(kind, options) for kind, options in GAMES],
    "bots": [bot_play(name, game) for name in bots for game in starts()],
    "spellings": [[name, is_bot(name)] for name in SPELLINGS],
    "illegal": [
        [game.dumps(), *refusal(game.play, step)]
        for game, step in (
            (gg.ZBot(), "NE"),
            (gg.ZBot(**SMALL), "p16"),
            (gg.Maze(2, guard=True), ["b2+", "c3+"]),
        )
    ],
    "unreadable": [
        refusal(gg.loads, text)
        for text in ("game: zbot\nplayers: 9\n", "game: chess\n", "game: maze\nmoves:\né\n")
    ],
    "hints": [
        hint(bot, game)
        for bot in ("deep:3000", "search:3000")
        for game in (*starts(), gg.ZBot.random(6), gg.ZBot(**SMALL))
    ],
    "pictures": [
        picture(gg.loads(bot_play("greedy", game)["record"]), size, palette)
        for game in (*starts(), gg.ZBot(**SMALL))
        for size, palette in (((16, 16), "standard"), ((40, 23), "colour-blind"))
    ],
    "solutions": [
        solution(gg.ZBot.random(8, **SMALL)),
        solution(after(gg.ZBot.random(9, size=5, shade=2), "coast")),
    ],
    "runs": [
        run(gg.ZBot(), 5000),
        run(gg.Maze(), 5000, first_game=2**40),
        run(gg.ZBot(), 500, bots="quick"),
        run(gg.Maze(2), 500, bots=["quick", "random"], rotate=True),
        run(gg.ZBot(3, **SMALL), 6, bots=["easy", "greedy", "easy"], rotate=True, setup="bots"),
        run(gg.Maze(2, round_limit=5), 4, bots=["beginner", "mcts:20"]),
    ],
}
print(json.dumps(expected))
