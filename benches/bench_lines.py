"""gg.lines against skimage.draw.line, between random squares of a 16x16 board."""

import time

import numpy as np
import pytest
from skimage.draw import line

import glowgrid as gg

LINES = 100_000


@pytest.mark.parametrize("kind", ["bresenham", "crossed", "supercover"])
def bench_lines(compare, kind: str) -> None:
    starts, ends = np.random.default_rng(1).integers(0, 16, (2, LINES, 2))
    as_lists = np.hstack([starts, ends])[: LINES // 5].tolist()

    def ours() -> float:
        began = time.perf_counter()
        cells, offsets = gg.lines(starts, ends, kind)
        seconds = time.perf_counter() - began
        assert (cells[offsets[1:] - 1] == ends).all()
        return LINES / seconds

    def theirs() -> float:
        began = time.perf_counter()
        for x0, y0, x1, y1 in as_lists:
            line(x0, y0, x1, y1)
        return len(as_lists) / (time.perf_counter() - began)

    compare(f"lines, {kind} : skimage", ours, theirs, 50)
