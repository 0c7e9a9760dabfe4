import numpy as np
from numpy.typing import ArrayLike, NDArray

from glowgrid._core.batch_store import BatchStore

SEED_STRIDE: int

_Flags = NDArray[np.bool_]
_Floats = NDArray[np.float64]

class Seats:
    def __init__(
        self,
        batch: BatchStore,
        recipe: tuple[int, ...],
        seat: int | None,
        rewards: str,
        illegal: str,
        most_steps: int | None,
    ) -> None: ...
    @property
    def players(self) -> NDArray[np.int64]: ...
    @property
    def done(self) -> _Flags: ...
    def sow(self, mask: ArrayLike, seeds: ArrayLike) -> None: ...
    def deal(self, mask: ArrayLike, attempts: int) -> bool: ...
    def play(self, actions: ArrayLike) -> tuple[_Floats, _Flags, _Flags, _Flags, _Floats]: ...
    def legal(self) -> NDArray[np.int8]: ...
    def dump(self) -> list[tuple[int, ...]]: ...
    def load(self, rows: list[tuple[int, ...]]) -> None: ...
