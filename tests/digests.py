"""The digest of a run, worked out as the manual describes it."""

import glowgrid as gg

MASK = 2**64 - 1
ENDS = [None, "collected", "sealed", "idle", "centre", "rounds"]


def mix(z):
    z = (z + 0x9E3779B97F4A7C15) & MASK
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31


def length(game):
    if isinstance(game, gg.Maze):
        return game.round - game.root().round
    return sum(action < 9 for action in game.history)


def documented_hash(index, game):
    outcome = ENDS.index(game.end) + 256 * sum(1 << player for player in game.winners)
    value = mix(mix(mix(index) ^ length(game)) ^ outcome)
    for score in getattr(game, "scores", []):
        value = mix(value ^ score)
    return value
