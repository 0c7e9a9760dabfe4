"""Turns `vary` into the combinations of a run."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, product
from typing import Any, NamedTuple

from glowgrid._core.errors import BadArgument, RecordError, shown
from glowgrid._core.names import COLOURS
from glowgrid._core.native import sides, switch, whole_number
from glowgrid.bots import BotSpec, OwnBot, make_bot
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Game, game_class, load
from glowgrid.runs.spec import Board, Plan, RunSpec, check_setup, list_specs

MAX_COMBINATIONS = 10_000

_SEATS = [f"bot{seat + 1}" for seat in range(len(COLOURS))]
_ALIASES = {"boards": "board", "bot": "bots"}


class Value(NamedTuple):
    """One of the values that a varied setting takes."""

    setting: Any
    label: Any
    """The value as JSON can hold it."""
    functions: tuple[object, ...] = ()
    """The functions behind any of the user's own bots."""


def combine(spec: RunSpec, vary: Mapping[str, Any]) -> tuple[list[Plan], list[dict[str, Any]]]:
    """The combinations that can be played, and those that are skipped. The last name runs fastest.

    A value that could never be right, such as a misspelt word, is an error and not a skip.
    """
    axes = dict(_axes(spec, vary))
    if math.prod(map(len, axes.values())) > MAX_COMBINATIONS:
        raise ValueError(f"a run has at most {MAX_COMBINATIONS:,} combinations; vary fewer values")
    planned: dict[object, Plan] = {}
    skipped = []
    for values in product(*axes.values()):
        varied = {name: value.label for name, value in zip(axes, values, strict=True)}
        changes = {name: value.setting for name, value in zip(axes, values, strict=True)}
        try:
            start, lineup, _ = _changed(spec, changes).plan()
        except ValueError as error:
            cause = error.with_dashes() if isinstance(error, BadArgument) else str(error)
            skipped.append({"varied": varied, "cause": cause})
            continue
        identity = start.pack(), lineup.identity
        if identity in planned:
            cause = f"the same games as combination {list(planned).index(identity)}"
            skipped.append({"varied": varied, "cause": cause})
        else:
            planned[identity] = Plan(start, lineup, varied)
    if not planned:
        raise ValueError(f"no combination is possible: {skipped[0]['cause']}")
    return list(planned.values()), skipped


def _axes(spec: RunSpec, vary: Mapping[str, Any]) -> Iterator[tuple[str, list[Value]]]:
    if not isinstance(vary, Mapping) or not vary:
        raise TypeError(f"vary takes a dict such as {{'shade': [5, 10]}}, not {shown(vary)}")
    kind = game_class(spec.game.name if isinstance(spec.game, Game) else spec.game)
    known = [*DESCRIPTIONS[kind.name].defaults, "board", "bots", "setup"]
    own = {name for name in known if getattr(spec, name, None) is not None}
    taken = own | set(spec.options)
    for spelt, given in vary.items():
        name = setting_name(str(spelt))
        if name not in known + _SEATS:
            choices = ", ".join(known).replace("_", "-")
            raise ValueError(f"{kind.name} cannot vary {shown(spelt)}; choose {choices} or bot1")
        if name in taken:
            raise BadArgument(f"{name} is both set and varied; leave one out", name)
        taken.add(name)
        if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
            raise TypeError(f"vary takes a list of values for {name}, not {shown(given)}")
        values = list(islice(given, MAX_COMBINATIONS + 1))
        if not values:
            raise BadArgument(f"{name} has no values to vary over", name)
        yield name, _told_apart([_value(kind, name, one, at) for at, one in enumerate(values)])


def _told_apart(values: list[Value]) -> list[Value]:
    """Numbers the functions that share a name, as lambdas do."""
    seen: dict[Any, list[object]] = {}
    labelled = []
    for value in values:
        twins = seen.setdefault(value.label, [])
        if value.functions not in twins:
            twins.append(value.functions)
        number = twins.index(value.functions) + 1
        labelled.append(value._replace(label=f"{value.label} ({number})") if number > 1 else value)
    return labelled


def setting_name(spelt: str) -> str:
    name = spelt.strip().lower().removeprefix("--").replace("-", "_")
    return _ALIASES.get(name, name)


def _value(kind: type[Game], name: str, value: Any, place: int) -> Value:
    if name == "board":
        return _board(value, place)
    if name == "setup":
        return Value(value, check_setup(value))
    if name in _SEATS:
        alone = _bots([value])
        return alone._replace(setting=alone.setting[0])
    if name == "bots":
        return _bots(list_specs(value.replace("+", ",") if isinstance(value, str) else value))
    option = next(option for option in DESCRIPTIONS[kind.name].options if option.name == name)
    if option.kind == "size":
        return _size(value)
    if option.kind == "switch":
        return Value(value, switch(value, name))
    if option.kind == "word":
        return Value(value, kind(**{name: value}).options[name])
    return Value(value, whole_number(value, name, -(2**63), 2**63))


def _bots(specs: list[BotSpec]) -> Value:
    bots = list(map(make_bot, specs))
    functions = tuple(bot.function for bot in bots if isinstance(bot, OwnBot))
    return Value(bots, "+".join(bot.name for bot in bots), functions)


def _board(board: Board, place: int) -> Value:
    if isinstance(board, Game):
        return Value(board, f"board {place + 1}")
    if not isinstance(board, str | os.PathLike):
        raise TypeError(f"a board is a game or a record's path, not {shown(board)}")
    try:
        # A shell leaves the ~ in board=a.txt,~/b.txt alone.
        return Value(load(os.path.expanduser(board)), os.fsencode(board).decode(errors="replace"))
    except RecordError as error:
        raise ValueError(f"{os.fspath(board)}: {error}") from None


def _size(size: Any) -> Value:
    """Whether its sides are allowed is for the rules to say."""
    width, height = (whole_number(side, "size", -(2**63), 2**63) for side in sides(size))
    return Value((width, height), f"{width}x{height}")


def _changed(spec: RunSpec, values: dict[str, Any]) -> RunSpec:
    own = {name: values[name] for name in ("board", "bots", "setup") if name in values}
    seats = {_SEATS.index(name): bot for name, bot in values.items() if name in _SEATS}
    rules = {name: v for name, v in values.items() if name not in own and name not in _SEATS}
    changed = replace(spec, options=spec.options | rules, **own)
    if not seats:
        return changed
    lineup = changed.plan().lineup
    bots = [lineup.bots[bot] for bot in lineup.seats]
    if max(seats) >= len(bots):
        raise ValueError(f"{len(bots)} players have no seat {max(seats) + 1}")
    return replace(changed, bots=[seats.get(seat, bot) for seat, bot in enumerate(bots)])
