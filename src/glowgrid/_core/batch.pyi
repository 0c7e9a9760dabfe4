from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from glowgrid._core.batch_store import BatchStore
from glowgrid._core.views import Step, Validation

class BatchCore(BatchStore):
    def _read(self, name: str) -> NDArray[Any]: ...
    def hash(self, *, out: NDArray[np.uint64] | None = None) -> NDArray[np.uint64]: ...
    def legal_mask(self, *, out: NDArray[np.bool_] | None = None) -> NDArray[np.bool_]: ...
    def observe(
        self,
        version: int = 1,
        *,
        dtype: DTypeLike | None = None,
        player: ArrayLike | None = None,
        out: NDArray[Any] | None = None,
    ) -> NDArray[Any]: ...
    def _choose(
        self, recipe: tuple[int, ...], seeds: ArrayLike, mask: ArrayLike | None
    ) -> NDArray[np.uint8]: ...
    def validate(self, actions: ArrayLike, *, out: Validation | None = None) -> Validation: ...
    def validate_all(self, *, out: Validation | None = None) -> Validation: ...
    def step(
        self,
        actions: ArrayLike,
        *,
        mask: ArrayLike | None = None,
        illegal: str | None = None,
        rewards: str | None = None,
        out: Step | None = None,
    ) -> Step: ...
