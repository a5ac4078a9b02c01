"""The types of places and rules. NumPy is not imported, so that the command starts quickly."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, SupportsFloat, SupportsIndex, TypeAlias, TypedDict


class Array(Protocol):
    """A NumPy array, or anything that converts itself into one."""

    def __array__(self) -> Any: ...


Cell: TypeAlias = Sequence[SupportsIndex] | Array
# With `world=True` a cell is given as a point in metres.
Point: TypeAlias = Cell | Sequence[float]
Points: TypeAlias = Point | Iterable[Point]
Place: TypeAlias = str | Points
Places: TypeAlias = Place | Iterable[Place]


class Rules(TypedDict, total=False):
    """The keyword arguments of `route`, `routes`, `field` and `route_stack`.

    A place is a (row, col) cell, a list of cells, a boolean mask, or a string: "top-left",
    "bottom-right", "edge", "anywhere", or a loaded map's symbols. None is a rule's default.

    moves: 4 (default), 8, "knight" or "slide".
    corners: whether a diagonal may pass a wall's corner: "never" (default), "one" or "always".
    diagonal_cost: a diagonal's length, from 1 to 2. The default is the square root of 2.
    jumps: also allow this many knight's moves.
    turn_cost: added for each turn.
    turn_at: the place where the heading may change.
    heading: the heading before the first move: "up", "down", "left" or "right".
    straight: (min, max), the moves in each straight run.
    minimize: "cost" (default), "steps" or "turns"; or two, such as "turns,cost".
    via: a list of places to stop at, in order.
    collect: a place whose every cell is to be visited, in any order.
    keys: (keys, doors) pairs of places. The doors are shut until a key is visited.
    wall_passes: enter walls at most this many times.
    cost: (place, cost) pairs, for this call only.
    hazard: a place from which a hazard spreads, one step a move.
    crumble: no cell is used twice.
    radius: keep more than this far from the centre of every wall.
    closest: with no route, go to the reachable cell nearest a goal. Not for fields.
    world: on a ROS map, points are (x, y) in metres, and so is the radius.
    memory_limit: the bytes that one search may take. The default is 1 GiB.
    """

    cost: Iterable[tuple[Places, SupportsFloat]] | Mapping[Any, SupportsFloat] | None
    world: bool | None
    via: Places | None
    collect: Places | None
    minimize: str | Sequence[Literal["cost", "steps", "turns"]] | None
    closest: bool | None
    moves: int | Literal["knight", "slide"] | None
    corners: Literal["never", "one", "always"] | None
    diagonal_cost: SupportsFloat | None
    jumps: SupportsIndex | None
    turn_cost: SupportsFloat | None
    turn_at: Places | None
    heading: Literal["up", "down", "left", "right"] | None
    straight: tuple[int, int] | str | None
    keys: Iterable[tuple[Places, Places]] | Mapping[Any, Places] | None
    wall_passes: SupportsIndex | None
    hazard: Places | None
    crumble: bool | None
    radius: SupportsFloat | None
    memory_limit: SupportsIndex | None
