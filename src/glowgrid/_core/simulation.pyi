from collections.abc import Callable
from typing import Any

from glowgrid._core.game import GameCore

VERSION: str
STREAM_VERSION: int

def kernels() -> list[str]: ...
def kernel() -> str: ...
def choose_kernel(wanted: str | None) -> str: ...
def choose_threads(wanted: int | None) -> int: ...
def run(
    start: GameCore,
    seed: int,
    first_game: int,
    games: int,
    threads: int,
    kernel_name: str,
    progress: Callable[[int], object] | None,
) -> tuple[dict[str, Any], BaseException | None]: ...
