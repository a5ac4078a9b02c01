"""Exact shortest routes on grids with rules.

A cell is `(row, col)`, counted from 0 at the top left. A move costs its length times the cost of
the cell that it enters. Every answer is optimal, and None means that there is no route.

>>> import gridway
>>> grid = gridway.Grid(walls=[[0, 1, 0], [0, 0, 0]])
>>> grid.route((0, 0), (0, 2))
<gridway.Route (0, 0) to (0, 2): cost 4, 4 steps, 2 turns>

Bad input raises ValueError or TypeError, and a limit raises LimitError.
"""

from gridway import _native
from gridway._moves import Move, Step
from gridway._native import (
    BestRoutes,
    Field,
    Grid,
    LimitError,
    Polyline,
    Prepared,
    Ranges,
    Route,
    Routes,
    Volume,
    field_stack,
    judge,
    load,
    loads,
    route_stack,
)
from gridway._rules import Rules

__all__ = [
    "BestRoutes",
    "Field",
    "Grid",
    "LimitError",
    "Move",
    "Polyline",
    "Prepared",
    "Ranges",
    "Route",
    "Routes",
    "Rules",
    "Step",
    "Volume",
    "field_stack",
    "judge",
    "load",
    "loads",
    "route_stack",
]
__version__: str = _native.VERSION
