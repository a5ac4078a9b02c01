"""A field's other arrays, all the best routes, and stacks of fields."""

import gc
import math

import numpy as np
import pytest

import gridway


def terrain(seed, shape=(45, 50)):
    rng = np.random.default_rng(seed)
    costs = np.where(rng.random(shape) < 0.15, np.inf, rng.integers(1, 4, shape) / 2)
    costs[0, 0] = costs[20, 30] = costs[40, 5] = 1
    return costs


@pytest.mark.parametrize("rules", [{}, {"moves": 8, "charge": "mean"}, {"moves": "knight"}])
@pytest.mark.parametrize("toward", [False, True])
def test_nearest_is_the_first_source_with_the_least_cost(rules, toward):
    grid, sources = gridway.Grid(costs=terrain(1)), [(40, 5), (0, 0), (20, 30), (0, 0)]
    each = np.array([grid.field(source, toward=toward, **rules).costs for source in sources])
    expected = np.where(np.isfinite(each).any(0), each.argmin(0), -1)
    assert (grid.field(sources, toward=toward, **rules).nearest == expected).all()


def test_nearest_counts_sources_as_they_were_listed():
    grid, mask = gridway.loads("B..A.", format="text"), np.array([[0, 1, 0, 0, 1]], bool)
    assert grid.field(mask).nearest.tolist() == [[0, 0, 0, 1, 1]]
    assert grid.field([(0, 4), "A", "B"]).nearest.tolist() == [[2, 2, 1, 1, 0]]
    valued = grid.field([(0, 2), (0, 4), (0, 0)], values=[np.inf, 0, 2], max_cost=2)
    assert valued.nearest.tolist() == [[2, -1, 1, 1, 1]]


def test_a_field_keeps_its_answers_after_an_edit():
    grid = gridway.Grid(walls=np.zeros((1, 4), bool))
    field = grid.field([(0, 0)])
    grid.set_wall((0, 1), True)
    assert field.nearest.tolist() == [[0, 0, 0, 0]]


def test_the_flow_is_each_next_step_and_one_of_the_best_moves():
    field = gridway.Grid(costs=terrain(2)).field((20, 30), moves=8, toward=True)
    cells = field.reached
    steps = field.flow[cells[:, 0], cells[:, 1]]
    assert (cells + steps == field.next_steps(cells)).all()
    taken = (field.flow[:, :, None] == field.offsets).all(3)
    assert (taken <= field.best_moves).all()
    assert field.best_moves.any(2).sum() == len(cells) - 1


def test_a_flow_that_may_be_illegal_is_refused():
    field = gridway.loads("S.A.a.G", format="text").field("G", keys=[("a", "A")])
    with pytest.raises(ValueError, match="toward"):
        _ = field.flow


def test_costs_outlive_their_field_and_the_next_one():
    grid = gridway.Grid(costs=terrain(3))
    costs = grid.field((0, 0), moves=8).costs
    before = costs.copy()
    gc.collect()
    assert grid.field((20, 30), moves=8).costs[20, 30] == 0
    assert (costs == before).all() and not costs.flags.writeable


def test_a_count_is_a_python_integer_of_any_size():
    best = gridway.Grid(walls=np.zeros((90, 120), bool)).best_routes((0, 0), (89, 100))
    assert (best.cost, best.count) == (189, math.comb(189, 89))
    assert best.cells.sum() == 90 * 101
    assert "on a best route" in best.text() and best.png().startswith(b"\x89PNG")


def test_no_route_is_none_and_an_endless_count_is_an_error():
    assert gridway.Grid(walls=[[0, 1, 0]]).best_routes((0, 0), (0, 2)) is None
    free = gridway.Grid(costs=np.zeros((2, 2)))
    with pytest.raises(ValueError, match="endless"):
        free.best_routes((0, 0), (1, 1))
    assert free.best_routes((0, 0), (1, 1), minimize="cost,steps").count == 2


@pytest.mark.parametrize(
    "keywords",
    [
        {"sources": (1, 1)},
        {"sources": [(1, 1), "edge"], "max_cost": 3},
        {"sources": [(1, 1), (2, 5)], "values": [0.5, -1], "moves": 8, "toward": True},
        {"sources": (1, 1), "turn_cost": 2, "cost": [((2, 5), 4)]},
    ],
)
def test_a_stack_has_the_costs_of_each_field(keywords):
    walls = np.random.default_rng(4).random((40, 9, 31)) < 0.3
    walls[:, 1, 1] = walls[:, 2, 5] = False
    expected = [gridway.Grid(walls=each).field(**keywords).costs for each in walls]
    for threads in (1, 3):
        assert (gridway.field_stack(walls=walls, threads=threads, **keywords) == expected).all()


def test_a_stack_may_be_empty_and_names_the_map_at_fault():
    assert gridway.field_stack(walls=np.zeros((0, 2, 3)), sources=(0, 0)).shape == (0, 2, 3)
    with pytest.raises(ValueError, match="map 1"):
        gridway.field_stack(walls=[[[0]], [[1]]], sources=(0, 0))
