"""Tables of moves, boards and prices, as Python spells them. The engine's tests prove the rules."""

import pickle
import re

import numpy as np
import pytest
from support import ROOT, drawn

from gridway import Grid, Move, Volume

ROW = Grid(walls=drawn("..#.."))
ENDS = (0, 0), (0, 4)


@pytest.mark.parametrize(
    "rules, cost",
    [
        (dict(moves=[4, Move([(0, 2)], fee=5)]), 8),
        (dict(moves=[4, Move((0, 2), length=3, uses=0)]), None),
        (dict(moves=["right", Move("right", landing=drawn("..#.."), fee=2)]), 6),
        (dict(moves=[Move([(0, 2)], leaving=[(0, 1)]), Move("four", reach=9)]), 3),
        (dict(moves=[4, *Move([(2, 0)], clear="down").four_ways()]), None),
        (dict(wrap="cols"), 1),
        (dict(wrap="cols", one_way={(0, 0): "right"}), None),
        (dict(portals=[([(0, 1)], np.array([[0, 3]]), 0.5)]), 2.5),
        (dict(wall_passes=1, blocked=[(0, 0), (0, 4)]), 4),
        (dict(wrap="cols", charge="mean", cost={(0, 0): 4}), 2.5),
        (dict(wrap="cols", heights=[[1, 0, 0, 0, 3]], climb_cost=2), 5),
        (dict(wrap="cols", heights=[[3, 0, 0, 0, 1]], drop=1), None),
    ],
)
def test_each_keyword_reaches_the_engine(rules, cost):
    for route in [ROW.route(*ENDS, **rules), ROW.routes(*ENDS, **rules)[0]]:
        assert (route and route.cost) == cost
    assert ROW.field(ENDS[0], **rules).costs[ENDS[1]] == (cost or np.inf)


def test_a_named_kind_is_one_row_and_heeds_the_corners():
    grid, table = Grid(walls=drawn(".#... #....")), [8, Move([(0, 3)], fee=0.25)]
    assert grid.route((0, 0), (1, 4), moves=table).cost == pytest.approx(1.25 + 2**0.5)
    route = grid.route((0, 0), (1, 1), moves=table, corners="always", diagonal_cost=1.5)
    assert (route.cost, route.moves[0].row) == (1.5, 0)
    assert [step.row for step in grid.route((0, 0), (0, 3), moves=table).moves] == [1]


@pytest.mark.parametrize(
    "kind, row, words",
    [
        (ValueError, Move("sideways"), "`by` takes offsets"),
        (ValueError, Move([]), "`by` takes offsets"),
        (ValueError, Move(["up", (-1, 0)]), "`by` has -1,0 twice"),
        (TypeError, Move([(0.5, 1)]), "`by` takes a word or (down, right) offsets"),
        (ValueError, Move("up", fee=-1), "`fee` takes a number, 0 or more"),
        (TypeError, Move("up", length="2"), "`length` takes a number"),
        (ValueError, Move("up", reach=0), "`reach` must be 1 or more"),
        (ValueError, Move("up", landing=(5, 0)), "`landing`: the cell (5, 0) is off the map"),
        (ValueError, Move("up", leaving="X"), "`leaving`: 'X' would be symbols"),
        (ValueError, "slide", "can be written as a table"),
        (TypeError, (0, 1), "gridway.Move"),
    ],
)
def test_a_wrong_row_is_named_with_its_field(kind, row, words):
    with pytest.raises(kind, match=f"^moves row 1 .*{re.escape(words)}"):
        ROW.route(*ENDS, moves=[8, row])


def test_a_field_toward_a_goal_gives_legal_steps():
    belt = dict(one_way={(0, 1): "left"})
    grid = Grid(walls=drawn("... ..."))
    field = grid.field((0, 2), toward=True, **belt)
    assert field.route_from((0, 1)).cost == grid.route((0, 1), (0, 2), **belt).cost == 5
    assert field.next_step((0, 1)) == (0, 0)
    with pytest.raises(ValueError, match="toward"):
        field.route_to((0, 0))


def new_kinds():
    table = [8, Move([(0, 0)], mode="a", then="b", fee=4)]
    rules = dict(moves=table, first_mode="a", last_mode="b", portals=[((0, 1), (0, 3), 2)])
    volume = Volume(costs=[[[1, np.inf, 2]], [[1, 1.5, 1]]])
    return {
        "table": ROW.route(*ENDS, minimize="worst,cost", **rules),
        "hexagons": Grid(walls=np.zeros((3, 3))).route((0, 0), (2, 1), moves="hex-odd-r"),
        "volume": volume,
        "volume routes": volume.routes((0, 0, 0), [(0, 0, 2), (1, 0, 0)]),
    }


def check_new_kinds(things):
    route = things["table"]
    assert (route.cost, route.worst) == (9, 5)
    used = {(step.row, step.portal) for step in route.moves}
    assert used == {(0, None), (1, None), (None, 0)}
    assert (route.moves[0].mode, route.moves[-1].then) == ("a", "b")
    assert (things["hexagons"].turns, things["hexagons"].text().split("\n")[1][0]) == (0, " ")
    assert things["volume"].route((0, 0, 0), (0, 0, 2)).cost == 5.5
    assert things["volume routes"][1].path.tolist() == [[0, 0, 0], [1, 0, 0]]


def test_pickles_keep_the_new_things():
    check_new_kinds(pickle.loads(pickle.dumps(new_kinds())))


def test_version_2():
    """The file is never to be written again."""
    frozen = ROOT / "python/tests/pickles/version-2.pickle"
    check_new_kinds(pickle.loads(frozen.read_bytes()))


def test_a_volume_names_cells_by_three_numbers():
    volume = Volume(walls=[[[0, 0]], [[0, 1]]])
    for goal, kind, words in [
        ((0, 1), TypeError, "(layer, row, col)"),
        ((0, 1, 0), ValueError, "the cell (0, 1, 0) is off the volume"),
        ((1, 0, 1), ValueError, "(1, 0, 1) is on a wall"),
        (np.where(np.ones((2, 1, 2))), ValueError, "give the mask itself"),
    ]:
        with pytest.raises(kind, match=re.escape(words)):
            volume.route((0, 0, 0), goal)
    assert volume.route((0, 0, 0), np.array([[[False, True]], [[False, False]]])).steps == 1
    with pytest.raises(ValueError, match="layers, rows, cols"):
        Volume(walls=[[0]])
