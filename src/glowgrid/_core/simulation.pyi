from collections.abc import Callable, Sequence
from typing import Any

from glowgrid._core.game import GameCore

VERSION: str
STREAM_VERSION: int
MAX_THREADS: int
MAX_MATCH_GAMES: int
SCORE_OF_GAME: int

def kernels() -> list[str]: ...
def kernel() -> str: ...
def choose_kernel(wanted: str | None) -> str: ...
def choose_threads(wanted: int | None) -> int: ...

class Run:
    def __init__(
        self,
        start: GameCore,
        seed: int,
        first_game: int,
        games: int,
        threads: int,
        kernel_name: str,
        progress: Callable[[int], object] | None,
    ) -> None: ...
    @property
    def stopped_by(self) -> BaseException | None: ...
    def keep(self, actions: bool) -> None: ...
    def results(self) -> bytearray: ...
    def actions(self) -> tuple[list[int], bytearray]: ...
    def simulate(self) -> dict[str, Any]: ...
    def match(
        self,
        recipes: Sequence[tuple[int, ...] | None],
        seats: Sequence[int],
        setup: int,
        rotate: bool,
        host: object,
    ) -> tuple[dict[str, Any], dict[str, Any]]: ...
