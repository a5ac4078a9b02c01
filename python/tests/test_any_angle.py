"""Any-angle routes: their ends, batches, refusals and pickles."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from support import EXAMPLES, drawn, scattered

import gridway


def test_a_batch_gives_what_single_calls_do():
    walls = scattered(3, (30, 40))
    grid, rng = gridway.Grid(walls=walls), np.random.default_rng(3)
    starts, goals = (
        rng.permutation(np.argwhere(~walls))[:50] + rng.random((50, 2)) - 0.5 for _ in "sg"
    )
    lines = grid.any_angle_routes(starts, goals, threads=2)
    assert lines == [grid.any_angle(start, goal) for start, goal in zip(starts, goals, strict=True)]
    assert any(lines) and grid.any_angle_routes([], (0, 0)) == []


def test_a_robot_asks_in_metres():
    office, start, goal = gridway.load(EXAMPLES / "office.yaml"), (-3.51, -2), (3.5, -2.02)
    line = office.any_angle(start, goal, world=True, radius=0.2)
    assert np.allclose(line.world_waypoints[[0, -1]], [start, goal])
    assert line.metres == pytest.approx(np.hypot(*np.diff(line.world_waypoints, axis=0).T).sum())
    zigzag = office.route(start, goal, world=True, radius=0.2, moves=8)
    assert office.any_angle(start, goal, world=True).metres < line.metres < zigzag.metres
    assert office.any_angle_routes(start, goal, world=True, radius=0.2) == [line]
    assert pickle.loads(pickle.dumps(line)).metres == line.metres


def test_ends_may_be_markers_and_edits_count_at_once():
    grid = gridway.loads("S.a\n..E")
    assert (grid.any_angle().length, grid.any_angle(goal="a").length) == (5**0.5, 2)
    grid.set_wall([(0, 1), (1, 0)])
    assert grid.any_angle() is None


@pytest.mark.parametrize(
    "goal, rules, words",
    [
        ((0, 1.2), {}, "on a wall"),
        ((0, 2.6), {}, "off the map"),
        ((0, np.nan), {}, "finite"),
        ((0, 1, 2), {}, "two finite numbers"),
        ((1, 2), dict(turn_cost=1), "does not take turn_cost"),
        ((1, 2), dict(moves=8), "does not take moves"),
        ((1, 2), dict(cost={(1, 1): 2}), "wherever the cost changes"),
    ],
)
def test_bad_questions_are_refused_with_the_reason(goal, rules, words):
    grid = gridway.Grid(walls=drawn(".#. ..."))
    for ask in grid.any_angle, grid.any_angle_routes:
        with pytest.raises(ValueError, match=words):
            ask((0, 0), goal, **rules)


def test_the_stored_pickle_opens():
    line = pickle.loads((Path(__file__).parent / "pickles" / "polyline-1.pickle").read_bytes())
    assert line == gridway.Grid(walls=drawn(".#. ...")).any_angle((0, 0), (0.25, 2))
    assert "•" in line.text()
