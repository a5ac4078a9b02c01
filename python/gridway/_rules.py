"""The type of the rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypedDict

from gridway._moves import Move
from gridway._places import Array, Places


class Rules(TypedDict, total=False):
    """The keyword arguments of `route`, `routes`, `field` and `route_stack`.

    A place is a (row, col) cell, a list of cells, a boolean mask, or a string: "top-left",
    "bottom-right", "edge", "anywhere", or a loaded map's symbols. None is a rule's default.

    moves: 4 (default), 8, "knight", "slide", "hex-odd-r", "hex-even-r", "hex-odd-q" or
        "hex-even-q"; or a table, which is a list of `Move` and may hold 4, 8 and "knight" too.
    first_mode, last_mode: with a table, the modes that the route begins and ends in.
    corners: whether a diagonal may pass a wall's corner: "never" (default), "one" or "always".
    diagonal_cost: a diagonal's length, from 1 to 2. The default is the square root of 2.
    jumps: also allow this many knight's moves.
    turn_cost: added for each turn.
    turn_at: the place where the heading may change.
    heading: the heading before the first move: "up", "down", "left" or "right".
    straight: (min, max), the moves in each straight run.
    minimize: "cost" (default), "steps", "turns" or "worst"; or two, such as "turns,cost".
    prefer: "middle" takes, among the best routes, the one that keeps off the walls.
    wrap: "rows", "cols" or "both". With "rows", the first row follows the last.
    one_way: (place, heading) pairs. These cells can be left only that way.
    portals: (entrances, exits, cost) tuples. Each is one more move, at a flat cost.
    blocked: a place that is wall for this call, but for the mover's starts and goals.
    footprint: (rows, cols), or one number. The mover is on this block's top left cell.
    charge: "enter" (default), or "mean" to pay the mean of the cell left and the cell entered.
    heights: an array of the grid's shape.
    climb, drop: the most that one move may rise, or fall.
    climb_cost, drop_cost: added to a move for each unit that it rises, or falls.
    via: a list of places to stop at, in order.
    collect: a place whose every cell is to be visited, in any order.
    keys: (keys, doors) pairs of places. The doors are shut until a key is visited.
    wall_passes: enter walls at most this many times.
    fuel: a route starts with this much. Every step needs one, and uses it.
    refuel: a place where arriving fills the fuel up again.
    cost: (place, cost) pairs, for this call only.
    hazard: a place from which a hazard spreads, one step a move.
    crumble: no cell is used twice.
    radius: keep more than this far from the centre of every wall.
    leave_margin: a start within the radius may get out of it, by moving away from the walls.
    inflate: cells within this distance of a wall cost more, as in nav2.
    inflate_falloff, inflate_cost: how fast that cost falls off, and what it is at the radius.
    closest: with no route, go to the reachable cell nearest a goal. Not for fields.
    world: points are (x, y), and distances are in the map's own units.
    memory_limit: the bytes that one search may take. The default is 1 GiB.
    """

    cost: Iterable[tuple[Places, SupportsFloat]] | Mapping[Any, SupportsFloat] | None
    world: bool | None
    via: Places | None
    collect: Places | None
    minimize: str | Sequence[Literal["cost", "steps", "turns", "worst"]] | None
    prefer: Literal["middle"] | None
    closest: bool | None
    moves: int | str | Iterable[Move | int | str] | None
    first_mode: str | None
    last_mode: str | None
    corners: Literal["never", "one", "always"] | None
    diagonal_cost: SupportsFloat | None
    jumps: SupportsIndex | None
    turn_cost: SupportsFloat | None
    turn_at: Places | None
    heading: Literal["up", "down", "left", "right"] | None
    straight: tuple[int, int] | str | None
    wrap: Literal["rows", "cols", "both"] | None
    one_way: Iterable[tuple[Places, str]] | Mapping[Any, str] | None
    portals: Iterable[tuple[Places, Places, SupportsFloat]] | None
    blocked: Places | None
    footprint: SupportsIndex | tuple[int, int] | None
    charge: Literal["enter", "mean"] | None
    heights: Array | Sequence[Sequence[float]] | Literal["map"] | None
    climb: SupportsFloat | None
    drop: SupportsFloat | None
    climb_cost: SupportsFloat | None
    drop_cost: SupportsFloat | None
    keys: Iterable[tuple[Places, Places]] | Mapping[Any, Places] | None
    wall_passes: SupportsIndex | None
    fuel: SupportsIndex | None
    refuel: Places | None
    hazard: Places | None
    crumble: bool | None
    radius: SupportsFloat | None
    leave_margin: bool | None
    inflate: SupportsFloat | None
    inflate_falloff: SupportsFloat | None
    inflate_cost: SupportsFloat | None
    memory_limit: SupportsIndex | None
