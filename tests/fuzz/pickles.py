"""The values that pickle gives to __setstate__, and the bytes that `unpack` takes."""

import copy
import dataclasses
import random
import zlib
from functools import cache

import numpy as np
from samples import any_batch, any_games

import glowgrid as gg
from fuzz.common import Choices, check_game, check_message, mutate_choices

VALUES = [
    *[None, True, 0.5, float("nan"), 1j, object(), b"", b"Z\x01", "", "\x1b", "\ud800", "a" * 999],
    *[-1, 0, 1, 2, 3, 4, 5, 8, 9, 16, 17, 255, 256, 10_001, 2**26, 2**32, 2**64, 10**5000],
    *["a1", "c3", "e5", "p16", "NE", "b2+", "push", "solid", "once", "4x4", "hard", "next_step"],
    *[[], (), {}, set(), [[]], [0, 0], (5, -5), [None] * 4, ["a1"], [10**5000], {1: 2}],
    *[range(10**12), np.int8(3), np.zeros(2), np.zeros((2, 2), int), np.array(1)],
]
KEYS = ["format", "picks", "clicked", "guard", "shade", "players", "kernel", "self", "\x1b", 0]


@cache
def samples():
    rng = random.Random(1)
    games = [game for game in any_games(rng, 60) if len(game.history) < 50]
    race = gg.ZBot.random(1, size=4, shade=1)
    others = [gg.hint(race, "easy"), gg.hint(gg.Maze(), "easy"), gg.simulate(race, 2, seed=1)]
    batches = [any_batch(rng).take(slice(9)) for _ in range(20)]
    return [*games, *batches, *others, gg.Bot("greedy", 1)]


def seeds():
    rng = random.Random(1)
    return [bytes([number]) + rng.randbytes(24) for number in range(len(samples())) for _ in "abcd"]


mutate = mutate_choices


def check(data):
    choices = Choices(data)
    sample = choices.pick(samples())
    if choices.below(4) == 3 and isinstance(sample, gg.Game):
        return check_unpack(type(sample), damaged_bytes(sample.pack(), choices))
    state = sample.__getstate__()
    for _ in range(1 + choices.below(3)):
        state = damaged(state, choices)
    return check_state(sample, state)


def check_unpack(kind, packed):
    try:
        game = kind.unpack(packed)
    except ValueError as error:
        check_message(error)
        return False
    assert game.pack() == packed
    check_game(game)
    return True


def check_state(sample, state):
    kind = type(sample)
    made = copy.copy(sample) if isinstance(sample, gg.Game) else kind.__new__(kind)
    try:
        made.__setstate__(state)
    except ValueError as error:
        check_message(error)
        if isinstance(sample, gg.Game):
            assert made.__getstate__() == sample.__getstate__()
        return False
    if dataclasses.is_dataclass(made):
        assert all(hasattr(made, field.name) for field in dataclasses.fields(made))
    elif isinstance(made, gg.Bot):
        assert made.seed == state["seed"] or state["seed"] is None
    else:
        vars(made).clear()  # a user's attributes may be anything, and may hide methods
        (check_game if isinstance(made, gg.Game) else check_batch)(made)
    return True


def check_batch(batch):
    twin = type(batch).__new__(type(batch))
    twin.__setstate__(batch.__getstate__())
    assert twin.__getstate__() == batch.__getstate__()
    batch.step(batch.legal_mask().argmax(axis=-1))
    for game in batch:
        assert type(game).unpack(game.pack()) == game


def damaged(value, choices):
    """A copy with one part changed, however deep."""
    way = choices.below(8)
    if way == 7 or not isinstance(value, dict | list | tuple | bytes) or not value:
        return choices.pick(VALUES)
    if isinstance(value, bytes):
        size = value.find(value[:4], 1)  # a batch's games all begin alike
        size = size if size > 0 else len(value)
        return damaged_bytes(value[:size], choices) + value[size:]
    parts = dict(value) if isinstance(value, dict) else list(value)
    key = choices.pick(list(parts) if isinstance(parts, dict) else range(len(parts)))
    if way == 6:
        del parts[key]
    elif way == 5 and isinstance(parts, dict):
        parts[choices.pick(KEYS)] = choices.pick(VALUES)
    elif way == 5:
        parts.append(parts[key])
    else:
        parts[key] = damaged(parts[key], choices)
    return parts


def damaged_bytes(packed, choices):
    """Most often with a good checksum, to reach the checks behind it."""
    fields = bytearray(packed[:-4] or b"\0")
    for _ in range(choices.below(5)):
        fields[choices.below(len(fields))] = choices.below(256)
    way = choices.below(16)
    if way == 15:
        fields = (fields * 2)[: choices.below(256)]
    checksum = zlib.adler32(fields).to_bytes(4, "little")
    return bytes(fields) + (packed[-4:] if way == 14 else checksum)
