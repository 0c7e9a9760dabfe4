"""Lines against scikit-image and Shapely."""

import tracemalloc
from itertools import product

import numpy as np
import pytest
import shapely
from skimage.draw import line as skimage_line

import glowgrid as gg

KINDS = ["crossed", "supercover", "bresenham"]
DISPLACEMENTS = list(product(range(-15, 16), repeat=2))
EDGE = 2**30


def test_bresenham_equals_skimage():
    for dx, dy in DISPLACEMENTS:
        expected = np.column_stack(skimage_line(15, 15, 15 + dx, 15 + dy))
        assert gg.line((15, 15), (15 + dx, 15 + dy), "bresenham").tolist() == expected.tolist()


@pytest.mark.parametrize("kind", ["crossed", "supercover"])
def test_the_other_kinds_equal_shapelys_geometry(kind):
    squares = np.array(list(product(range(-16, 17), repeat=2)))
    boxes = shapely.box(*(squares - 0.5).T, *(squares + 0.5).T)
    for end in DISPLACEMENTS:
        segment = shapely.LineString([(0, 0), end]) if any(end) else shapely.Point(end)
        met = np.flatnonzero(shapely.intersects(boxes, segment))
        if kind == "crossed":
            met = met[~shapely.touches(boxes[met], segment)]
        # In order of travel; of the two squares beside a corner, the one beside in x is first.
        expected = sorted(squares[met].tolist(), key=lambda s: (abs(s[0]) + abs(s[1]), -abs(s[0])))
        assert gg.line((0, 0), end, kind).tolist() == expected, end


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("origin", [0, -EDGE + 15, EDGE - 15])
def test_lines_equals_line_anywhere_in_the_range(kind, origin):
    ends = np.array(DISPLACEMENTS * 2)
    cells, offsets = gg.lines(np.full_like(ends, origin), ends + origin, kind)
    assert (cells.dtype, offsets.dtype, offsets[-1]) == (np.int32, np.int64, len(cells))
    for i, end in enumerate(ends):
        assert np.array_equal(
            cells[offsets[i] : offsets[i + 1]] - origin, gg.line((0, 0), end, kind)
        )


def test_a_long_line_follows_the_formula():
    dx, dy = 1_000_003, 700_001
    steps = np.arange(dx + 1)
    expected = np.column_stack([EDGE - steps, (2 * steps * dy + dx) // (2 * dx) - EDGE])
    assert np.array_equal(gg.line((EDGE, -EDGE), (EDGE - dx, dy - EDGE), "bresenham"), expected)


def test_any_integer_array_will_do():
    ends = np.arange(12, dtype=np.uint8).reshape(2, 6).T[::2]
    cells, offsets = gg.lines((0, 0), ends)
    assert cells[offsets[1:] - 1].tolist() == ends.tolist()
    assert gg.lines(ends, (0, 0))[1].tolist() == offsets.tolist()


def test_a_list_may_mix_numpys_and_pythons_integers():
    assert gg.line((np.uint64(1), -1), (0, 0)).tolist() == [[1, -1], [0, 0]]
    starts = [np.array([1, 1], np.uint64), np.array([-1, 0], np.int64)]
    assert gg.lines(starts, (0, 0))[0].tolist() == [[1, 1], [0, 0], [-1, 0], [0, 0]]
    with pytest.raises(ValueError, match="within ±2"):
        gg.line((2**63, -1), (0, 0))
    with pytest.raises(TypeError, match="whole numbers, not float64"):
        gg.line((np.uint64(1), -1.0), (0, 0))


def test_no_lines_give_no_cells():
    cells, offsets = gg.lines([], [])
    assert (cells.shape, offsets.tolist()) == ((0, 2), [0])


def test_too_many_cells_are_refused_before_any_is_allocated():
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="over 100,000,000 cells"):
            gg.line((-EDGE, -EDGE), (EDGE, EDGE), "supercover")
        with pytest.raises(ValueError, match="over 100,000,000 cells"):
            gg.lines(np.broadcast_to((0, 0), (10**12, 2)), (1, 1))
        assert tracemalloc.get_traced_memory()[1] < 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("arguments", "error", "why"),
    [
        (((0, 0), (EDGE + 1, 0)), ValueError, "within ±2"),
        (((0, 0), (2**32, 0)), ValueError, "not 4294967296"),
        (((0, 0), (0, -(2**80))), ValueError, "within ±2"),
        (((0, 0), np.array([2**64 - 1, 0], np.uint64)), ValueError, "within ±2"),
        (((0, 0), (1.5, 0)), TypeError, "whole numbers, not float64"),
        (((0, 0, 0), (1, 1)), ValueError, r"shape \(n, 2\)"),
        (([(0, 0)] * 2, [(1, 1)] * 3), ValueError, "2 starts but 3 ends"),
        (((0, 0), (1, 1), "wavy"), ValueError, "crossed or supercover or bresenham"),
    ],
)
def test_bad_input_is_named(arguments, error, why):
    with pytest.raises(error, match=why):
        gg.lines(*arguments)
