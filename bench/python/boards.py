"""Full fields on hexagons, with a table of leaps and in volumes, against tcod and dijkstra3d."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import dijkstra3d
import numpy as np
import tcod.path
from arrays import Array, read_symbols, weights_of, with_infinities
from table import Entry, NewTable

import gridway

Offset = tuple[int, int]
# Each offset and its length. No leap has its reverse in the table.
LEAPS = {(0, 1): 1, (1, 0): 1, (-1, -1): 2, (2, 1): 2, (0, -3): 3, (-2, 1): 3}
VOLUME_SIDE = 128
# dijkstra3d adds lengths up as 32-bit floats.
FLOAT32_ERROR = 1e-5


def tcod_field(costs: Array, start: Offset, edges: Iterable[tuple[Offset, int, Any]]) -> Any:
    graph = tcod.path.CustomGraph(costs.shape)
    for offset, length, condition in edges:
        graph.add_edge(offset, length, cost=costs, condition=condition)
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start)
    finder.resolve()
    return finder.distance


def hexagon_edges(shape: tuple[int, ...]) -> list[tuple[Offset, int, Any]]:
    """Odd rows stand half a cell to the right."""
    odd = np.zeros(shape, np.int8)
    odd[1::2] = 1
    shared = [(offset, 1, None) for offset in [(0, 1), (0, -1), (1, 0), (-1, 0)]]
    sides = [(1, odd), (-1, 1 - odd)]
    return [*shared, *(((down, right), 1, rows) for right, rows in sides for down in (1, -1))]


def our_field(kind: Any, start: tuple[int, ...], array: dict[str, Array], **rules: Any) -> Any:
    return kind(**array).field(start, **rules).costs


def race_boards(new_table: NewTable, maps: Path) -> None:
    table = new_table("Boards and volumes", ["gridway", "tcod or dijkstra3d"])
    for name in ["random30", "caves"]:
        symbols = read_symbols(maps / f"{name}-board.txt")
        walls, start = symbols == ord("#"), tuple(np.argwhere(symbols == ord("S"))[0].tolist())
        size, ours = "×".join(map(str, walls.shape)), partial(our_field, gridway.Grid, start)
        edges = hexagon_edges(walls.shape)
        table.run(
            f"hexagons, {name}, {size}",
            Entry(partial(ours, {"walls": walls}, moves="hex-odd-r"), np.asarray),
            Entry(partial(tcod_field, (~walls).astype(np.int8), start, edges), with_infinities),
        )
        digits = np.random.default_rng(1).integers(1, 10, walls.shape, np.uint8)
        rows = [gridway.Move([offset], length=length) for offset, length in LEAPS.items()]
        edges = [(offset, length, None) for offset, length in LEAPS.items()]
        table.run(
            f"leaps over costs 1–9, {name}, {size}",
            Entry(
                partial(ours, {"costs": np.where(walls, np.inf, digits)}, moves=rows), np.asarray
            ),
            Entry(partial(tcod_field, digits * ~walls, start, edges), with_infinities),
        )

    walls, start = np.random.default_rng(1).random([VOLUME_SIDE] * 3) < 0.3, (VOLUME_SIDE // 2,) * 3
    walls[start] = False
    weights, floor = np.asfortranarray(weights_of(walls)), np.asfortranarray(~walls)

    def in_volume(**rules: Any) -> Any:
        return our_field(gridway.Volume, start, {"walls": walls}, **rules)

    table.run(
        f"volume, 6 moves, {VOLUME_SIDE}³",
        Entry(in_volume, np.asarray),
        Entry(partial(dijkstra3d.distance_field, weights, start, connectivity=6), with_infinities),
    )
    table.run(
        f"volume, 26 moves, {VOLUME_SIDE}³",
        Entry(partial(in_volume, moves=26, corners="always"), np.asarray),
        Entry(partial(dijkstra3d.euclidean_distance_field, floor, start), with_infinities),
        tolerance=FLOAT32_ERROR,
    )
    table.print(with_mean=True)
