"""Times an edit and a new route on an inflated ROS map, against a route alone on the same costs.

The route alone is timed in a process of its own, so `--baseline` can point it at the folder of
another gridway, such as an older release. Its costs come from SciPy's distance transform.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from arrays import Array
from scipy.ndimage import distance_transform_edt
from table import figures, print_row

import gridway

RADIUS, INFLATE, FALLOFF, COST = 0.22, 0.7, 3.0, 2.0
PALLET = 20
TRIPS = [
    ((-12.02, -22.02), (6.03, 20.02)),
    ((12.02, -22.02), (-12.02, 22.02)),
    ((-12.02, 22.02), (12.02, -22.02)),
    ((0.02, 22.02), (0.02, -22.02)),
]
ALONE = """
import json, sys, time, numpy, gridway
grid, times = gridway.Grid(costs=numpy.load(sys.argv[1])), []
start, goal = json.loads(sys.argv[2])
for _ in range(int(sys.argv[3]) + 1):
    started = time.perf_counter()
    route = grid.route(start, goal, moves=8)
    times.append(time.perf_counter() - started)
print(json.dumps([route.cost, min(times)]))
"""


def inflated(walls: Array, cell_size: float) -> Array:
    gap = distance_transform_edt(~walls) * cell_size
    level = np.floor(252 * np.exp(-FALLOFF * (gap - RADIUS))) * (gap <= INFLATE)
    return np.where(gap <= RADIUS, np.inf, 1 + COST * level / 252)


def route_alone(costs: Array, ends: Array, runs: int, baseline: Path | None) -> list[float]:
    """Its cost and its time."""
    environment = os.environ | ({"PYTHONPATH": str(baseline)} if baseline else {})
    with tempfile.TemporaryDirectory() as folder:
        np.save(file := Path(folder, "costs.npy"), costs)
        command = [sys.executable, "-c", ALONE, str(file), json.dumps(ends.tolist()), str(runs)]
        return list(json.loads(subprocess.check_output(command, env=environment)))


def plan(grid: gridway.Grid, trip: tuple[tuple[float, float], ...]) -> gridway.Route:
    route = grid.route(
        trip[0],
        trip[1],
        world=True,
        moves=8,
        radius=RADIUS,
        inflate=INFLATE,
        inflate_falloff=FALLOFF,
        inflate_cost=COST,
    )
    if route is None:
        raise SystemExit(f"there is no route for {trip}")
    return route


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", type=Path, help="nav2's warehouse.yaml")
    parser.add_argument("--baseline", type=Path, help="a folder that holds another gridway")
    parser.add_argument("--runs", type=int, default=5, help="each side's fastest run counts")
    args = parser.parse_args()
    print_row("Trip", "An edit and a new route", "The route alone", "Speed-up")
    print_row("---", "---:", "---:", "---:")
    ratios = []
    for trip in TRIPS:
        grid, fastest = gridway.load(args.map), math.inf
        route = plan(grid, trip)
        pallet = route.path[route.steps // 2] + np.argwhere(np.ones((PALLET, PALLET))) - PALLET // 2
        pallet = pallet[~grid.walls[tuple(pallet.T)]]
        for _ in range(args.runs):
            grid.set_wall(pallet, False)
            route = plan(grid, trip)
            started = time.perf_counter()
            grid.set_wall(pallet)
            route = plan(grid, trip)
            fastest = min(fastest, time.perf_counter() - started)
        costs = inflated(grid.walls, (grid.cell_size or (1.0,))[0])
        cost, alone = route_alone(costs, route.path[[0, -1]], args.runs, args.baseline)
        if not math.isclose(cost, route.cost, rel_tol=1e-9):
            raise SystemExit(f"{trip}: the costs are {route.cost} and {cost}")
        ratios.append(alone / fastest)
        times = (f"{figures(seconds * 1e3)} ms" for seconds in (fastest, alone))
        print_row(f"{route.metres:.0f} m", *times, f"{figures(ratios[-1])}×")
    print_row("**Geometric mean**", "", "", f"**{figures(statistics.geometric_mean(ratios))}×**")


if __name__ == "__main__":
    main()
