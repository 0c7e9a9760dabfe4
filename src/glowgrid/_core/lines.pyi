import numpy as np
from numpy.typing import ArrayLike, NDArray

MAX_CELLS: int

def line(start: ArrayLike, end: ArrayLike, kind: str = "crossed") -> NDArray[np.int32]: ...
def lines(
    starts: ArrayLike, ends: ArrayLike, kind: str = "crossed"
) -> tuple[NDArray[np.int32], NDArray[np.int64]]: ...
