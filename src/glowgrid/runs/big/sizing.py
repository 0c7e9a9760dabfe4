"""How many games go in a shard. The answer never depends on the machine."""

from glowgrid.bots import AnyBot, Bot
from glowgrid.games import Game
from glowgrid.runs.lineup import Lineup, recipes_of
from glowgrid.runs.one_piece import run_lineup

# Dask handles about 120 shards a second, so a shard should last a second or more. Shorter ones
# spread a small run over the cores, and longer ones keep a huge run's files few.
_SECONDS = 1.5
_FEW_SHARDS, _MOST_SHRINKING = 64, 10
_MANY_SHARDS, _MOST_GROWTH = 20_000, 20

# Rough seconds on a fast core.
_ROW, _LANE_MOVE, _PLAIN_MOVE, _GREEDY_MOVE, _NODE, _OWN_MOVE = 25e-8, 2e-9, 5e-8, 5e-7, 3e-7, 1e-4
_QUICK_LANE_MOVE = {"zbot": 3e-8, "maze": 5e-7}

_TRIAL_GAMES, _TRIAL_LIMIT = 16, 10_000


def games_per_shard(start: Game, lineup: Lineup, on_lanes: bool, games_in_run: int) -> int:
    """1, 2 or 5 times a power of ten."""
    if on_lanes:
        has_quick = any(recipe.is_quick for recipe in recipes_of(lineup.labels))
        per_move = _QUICK_LANE_MOVE[start.name] if has_quick else _LANE_MOVE
    else:
        per_move = sum(_seconds_to_choose(lineup.bots[bot]) for bot in lineup.seats)
        per_move *= 2 if start.name == "maze" else 1 / start.players
    games = _SECONDS / (_ROW + per_move * _mean_length(start, lineup))
    if games_in_run < _FEW_SHARDS * games:
        games = max(games_in_run / _FEW_SHARDS, games / _MOST_SHRINKING)
    elif games_in_run > _MANY_SHARDS * games:
        games = min(games_in_run / _MANY_SHARDS, games * _MOST_GROWTH)
    digits = str(max(1, int(games)))
    return max(lead for lead in (1, 2, 5) if lead <= int(digits[0])) * int(10 ** (len(digits) - 1))


def _seconds_to_choose(bot: AnyBot) -> float:
    if not isinstance(bot, Bot):
        return _OWN_MOVE
    if bot.recipe.searches:
        return _GREEDY_MOVE + (bot.recipe.microseconds * 1e-6 or bot.recipe.nodes * _NODE)
    return _PLAIN_MOVE if bot.name == "random" else _GREEDY_MOVE


def _mean_length(start: Game, lineup: Lineup) -> float:
    """From a few games, in which greedy stands in for the slow bots."""
    limit = next(name for name in start.options if name.endswith("_limit"))
    start = start.with_options(**{limit: start.options[limit] or _TRIAL_LIMIT})
    if start.over:
        return _TRIAL_LIMIT
    fast = [
        name if lineup.has_lane_bots or name == "random" else "greedy" for name in lineup.labels
    ]
    trial = run_lineup(start, Lineup.of(fast, start.players, "random", False), _TRIAL_GAMES, 0, 1)
    return trial.moves / trial.games
