"""Libraries that only an extra installs."""

import importlib


class MissingExtra(ImportError):
    """The message names the command that installs what is missing."""


def require(extra: str, purpose: str, *modules: str) -> None:
    for module in modules:
        try:
            importlib.import_module(module)
        except ModuleNotFoundError as error:
            advice = f'{purpose} needs {error.name}; run: pip install "glowgrid[{extra}]"'
            raise MissingExtra(advice, name=error.name) from None
