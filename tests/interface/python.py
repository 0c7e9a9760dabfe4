"""The names that the manual's reference shows, with their members and parameters."""

import dataclasses
import inspect
import pkgutil
import re
from pathlib import Path

import glowgrid as gg

REFERENCE = Path(__file__).parents[2] / "docs" / "reference"
NEEDS_PYTORCH = ("glowgrid.rl.SB3VecEnv",)  # which the quick tests do without


def facts():
    for page in ("python.md", "front-ends.md"):
        for path in re.findall(r"`(glowgrid\.[\w.]+)`", (REFERENCE / page).read_text()):
            if path not in NEEDS_PYTORCH:
                yield from _describe(path, pkgutil.resolve_name(path))
    for game in (gg.ZBot(), gg.Maze()):  # the options that they really have
        yield from (f"glowgrid.{type(game).__name__}({k}={v!r})" for k, v in game.options.items())


def _is_from(value, package):
    return str(getattr(value, "__module__", "")).startswith(package)


def _describe(path, value):
    yield path
    if inspect.ismodule(value):
        own = [name for name, each in vars(value).items() if _is_from(each, value.__name__)]
        for name in getattr(value, "__all__", [name for name in own if name[0] != "_"]):
            yield from _describe(f"{path}.{name}", getattr(value, name))
    elif inspect.isclass(value):
        for base in value.__mro__[1:-1]:
            if base.__module__ in ("builtins", "glowgrid"):
                yield f"{path} is a {base.__name__}"
        if any("__init__" in vars(base) or "_fields" in vars(base) for base in _our_bases(value)):
            yield from _parameters(path, value)
        yield from _members(path, value)
    elif inspect.isroutine(value):
        yield from _parameters(path, value)


def _our_bases(cls):
    return [base for base in cls.__mro__ if _is_from(base, "glowgrid")]


def _members(path, cls):
    names = {name for base in _our_bases(cls) for name in vars(base)}
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    for name in names:
        if name[0] != "_" or name in ("__call__", "__enter__", "__getitem__", "__len__"):
            yield f"{path}.{name}"
            if inspect.isroutine(member := getattr(cls, name, None)):
                yield from _parameters(f"{path}.{name}", member)


def _parameters(path, function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # some compiled ones have none
        return
    for place, each in enumerate(p for p in parameters if p.name != "self"):
        if each.kind in (each.VAR_KEYWORD, each.VAR_POSITIONAL):
            yield f"{path}({each.kind.description})"
            continue
        name = "_" if each.kind == each.POSITIONAL_ONLY else each.name
        plain = isinstance(each.default, int | float | str | tuple | None)
        default = "" if each.default is each.empty else f"={each.default!r}" if plain else "=..."
        yield f"{path}({'*' if each.kind == each.KEYWORD_ONLY else place}: {name}{default})"
