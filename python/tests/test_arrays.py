"""Any array works, and none is changed."""

import numpy as np
import pytest
from support import scattered

import gridway

WALLS = scattered(1, (9, 70), 0.2)
DTYPES = ["?", "u1", "i1", "<i2", ">i2", "<u4", ">i4", "<i8", ">u8", "f2", "<f4", ">f4", ">f8", "g"]


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "plain": np.copy,
    "fortran": np.asfortranarray,
    "sliced": lambda array: np.repeat(array, 3, axis=-1)[..., ::3],
    "reversed": lambda array: np.flip(np.flip(array).copy()),
    "read-only": read_only,
    "unaligned": unaligned,
    "lists": lambda array: array.tolist(),
    "memoryview": lambda array: memoryview(array.astype(float)),
}


@pytest.fixture(params=LAYOUTS)
def layout(request):
    return LAYOUTS[request.param]


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_type_and_layout_gives_the_same_grid(dtype, layout):
    costs = (np.arange(WALLS.size).reshape(WALLS.shape) % 100).astype(dtype)
    for name, array in [("walls", WALLS), ("walkable", ~WALLS), ("costs", costs)]:
        given = layout(array.astype(dtype))
        expected = costs if name == "costs" else np.where(WALLS, np.inf, 1)
        assert np.array_equal(gridway.Grid(**{name: given}).costs, expected)
        assert np.array_equal(given, array)


def test_stacks_masks_and_cells_in_every_layout(layout):
    stack = scattered(2, (5, 8, 8), 0.2)
    ends = {"start": (0, 0), "goal": (7, 7)}
    expected = list(gridway.route_stack(walls=stack, **ends))
    assert list(gridway.route_stack(walls=layout(stack.astype(">i4")), **ends)) == expected

    grid, cells = gridway.Grid(walls=WALLS), np.argwhere(WALLS)
    if layout is not LAYOUTS["memoryview"]:
        for place in [WALLS, *(cells.astype(dtype) for dtype in ["u1", ">i2", "u8", "i8"])]:
            assert np.array_equal(grid.cells(layout(place)), cells)


@pytest.mark.parametrize("value", [2, 256, -1, 2**32, 0.001, -0.5, np.inf])
def test_any_value_but_zero_is_true(value):
    assert gridway.Grid(walls=[[0, value]]).walls.tolist() == [[False, True]]
    assert gridway.Grid(walkable=[[0, value]]).walls.tolist() == [[True, False]]


@pytest.mark.parametrize("cost", [0, 255, 256, 257, 2**40 + 1, 0.25])
def test_no_cost_wraps_or_is_rounded(cost):
    assert gridway.Grid(costs=np.array([[1, cost]])).route((0, 0), (0, 1)).cost == cost


@pytest.mark.parametrize("name, floor", [("walls", 0), ("walkable", 1), ("costs", 1)])
def test_a_cell_with_no_data_is_a_wall(name, floor):
    for array in [[[floor, np.nan]], np.ma.array([[floor, floor]], mask=[[0, 1]])]:
        assert gridway.Grid(**{name: array}).walls.tolist() == [[False, True]]


def test_a_grid_does_not_follow_its_array():
    for dtype in [np.uint8, np.float64]:
        costs = np.ones((1, 3), dtype)
        grid = gridway.Grid(costs=costs)
        costs[0, 1] = 7
        grid.set_cost((0, 2), 3)
        assert grid.route((0, 0), (0, 2)).cost == 4
        assert costs.tolist() == [[1, 7, 1]]


def test_shared_results_cannot_be_changed():
    grid = gridway.Grid(walls=WALLS)
    route, routes = grid.route((0, 0), (0, 0)), grid.routes((0, 0), (0, 0))
    field = grid.field((0, 0))
    for array in [grid.walls, grid.costs, route.path, routes.costs, field.costs, field.reached]:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_every_way_to_write_a_place():
    grid = gridway.loads("a.b\n...\nb.#")
    cells = [(0, 2), (2, 0)]
    mask = np.eye(3, dtype=bool)[::-1] & ~np.eye(3, dtype=bool)
    places = [
        "b",
        cells,
        set(cells),
        iter(cells),
        list(np.array(cells)),
        zip(*np.nonzero(mask), strict=True),
        mask,
        list(mask),
        [list(row) for row in mask],
        ["b", (0, 2), [(2, 0)], mask],
    ]
    for place in places:
        assert grid.cells(place).tolist() == [[0, 2], [2, 0]]
    for cell in ["a", "top-left", "0,0", [0, 0], np.zeros(2, int), (np.uint8(0), np.int64(0))]:
        assert grid.cells(cell).tolist() == [[0, 0]]
    for nothing in ["z", [], np.empty((0, 2), int), np.zeros((3, 3), bool)]:
        assert grid.cells(nothing).shape == (0, 2)


@pytest.mark.parametrize("hits", [[(0, 1)], [(0, 1), (2, 2)], [(0, 1), (2, 2), (2, 0)]])
def test_what_np_where_returns_is_never_taken_for_cells(hits):
    grid, mask = gridway.Grid(walls=np.zeros((3, 3))), np.zeros((3, 3), bool)
    mask[tuple(np.transpose(hits))] = True
    with pytest.raises(ValueError, match="give the mask itself"):
        grid.cells(np.where(mask))
    for place in [mask, np.argwhere(mask), list(np.argwhere(mask)), tuple(grid.cells(mask))]:
        assert grid.cells(place).tolist() == sorted(map(list, hits))
