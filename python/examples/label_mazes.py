"""Labels a chunked stack of mazes on Dask: each maze's shortest route, as a mask and a length.

    pip install ".[dask]"
    python python/examples/label_mazes.py [--scheduler ADDRESS]

With no address it starts two worker processes on this machine. On a cluster, every worker needs
gridway installed. Any Dask array will do for the mazes, such as one from `dask.array.from_zarr`.
"""

import argparse
from typing import Any

import dask.array as da
import numpy as np
from distributed import Client
from numpy.typing import NDArray

import gridway

Cell = tuple[int, int]


def label_chunk(walls: NDArray[np.bool_], start: Cell, goal: Cell) -> NDArray[np.bool_]:
    # One thread is enough, since Dask runs a chunk on each of its own.
    return gridway.route_stack(walls=walls, start=start, goal=goal, threads=1).masks()


def label(mazes: Any, start: Cell, goal: Cell) -> tuple[Any, Any]:
    """Lazy arrays of each maze's route as a mask, and of its steps, which are -1 with no route."""
    whole_mazes = mazes.rechunk({1: -1, 2: -1})
    masks = whole_mazes.map_blocks(label_chunk, start, goal, meta=np.empty((0, 0, 0), bool))
    return masks, masks.sum(axis=(1, 2)) - 1


def random_mazes(count: int, chunk: int) -> Any:
    """Mazes of 31×31 with 30% walls and an open diagonal, made by the workers themselves."""
    noise = da.random.default_rng(0).random((count, 31, 31), chunks=(chunk, -1, -1))
    return (noise < 0.3) & ~np.eye(31, dtype=bool)


def main() -> None:
    parser = argparse.ArgumentParser(description="Labels random mazes on Dask.")
    parser.add_argument("--scheduler", help="the address of a running cluster")
    parser.add_argument("--count", type=int, default=100_000, help="how many mazes")
    args = parser.parse_args()
    local = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(args.scheduler) if args.scheduler else Client(**local):
        _, steps = label(random_mazes(args.count, chunk=5_000), start=(1, 1), goal=(29, 29))
        steps = steps.compute()
    print(f"{np.count_nonzero(steps >= 0)} of {args.count} mazes have a route")


if __name__ == "__main__":
    main()
