"""Code that loads only when it is chosen: drivers' libraries, and users' own classes."""

import importlib
import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from glowgrid._core.errors import shown
from glowgrid.board.settings import ConfigError, Section, suggestion
from glowgrid.imports import users_module

_EXTRA = 'pip install "glowgrid[board]"'
_OUTSIDE_THE_EXTRA = {
    "rgbmatrix": "sudo apt install python3-pil && "
    "pip install git+https://github.com/hzeller/rpi-rgb-led-matrix",
    "rpi_ws281x": "pip install rpi_ws281x",
}


def install_command(module: str) -> str:
    return _OUTSIDE_THE_EXTRA.get(module, _EXTRA)


def library(module: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        state = "is not installed" if error.name == module else f"does not load ({error})"
        raise ConfigError(f"{module} {state}; run: {install_command(module)}") from None


def users_class(spec: str, method: str, folder: Path, settings: Section) -> type:
    """The class that "module:Class" names. The module may be in `folder` or the current one."""
    module_name, _, name = spec.partition(":")
    if not name.isidentifier():
        raise settings.fault(f"write module:Class or name,key=value, not {shown(spec)}")
    try:
        module = users_module(module_name, folder)
    except ValueError as error:
        raise settings.fault(str(error)) from error.__cause__
    fitting = {
        found: value
        for found, value in vars(module).items()
        if isinstance(value, type) and hasattr(value, method) and not inspect.isabstract(value)
    }
    if name not in fitting:
        advice = f"; {suggestion(name, fitting)}" if fitting else ""
        raise settings.fault(f"{module_name} has no class {name} with a {method} method{advice}")
    return fitting[name]


def with_arguments(cls: type, settings: Section) -> Callable[[], Any]:
    """The class's own settings are the parameters of its constructor."""
    arguments = {}
    for name, parameter in inspect.signature(cls).parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        key = name.replace("_", "-")
        value = settings.size(key, None) if key == "size" else settings.raw(key)
        if value is not None:
            arguments[name] = value
        elif parameter.default is parameter.empty:
            raise settings.missing(key, f"{cls.__name__} needs it")
    return partial(cls, **arguments)
