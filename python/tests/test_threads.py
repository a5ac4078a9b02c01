"""Thread counts, shared grids, the GIL and Ctrl-C."""

import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import floor_cells, scattered

import gridway

THREADS = [2, 3, 0, 1000]


def test_results_do_not_depend_on_the_thread_count():
    walls, stack = scattered(0, (60, 60)), scattered(1, (999, 15, 15))
    starts, goals = floor_cells(walls, (2, 999), 2)
    grid = gridway.Grid(walls=walls)
    prepared = grid.prepare(moves=8)
    for batch in [
        lambda threads: grid.routes(starts, goals, threads=threads),
        lambda threads: prepared.routes(starts, goals, threads=threads),
        lambda threads: gridway.route_stack(
            walls=stack, start=(0, 0), goal=(14, 14), threads=threads
        ),
    ]:
        alone = batch(1)
        assert 0 < alone.found.sum() < 999
        for threads in THREADS:
            assert list(batch(threads)) == list(alone)


@pytest.mark.parametrize("threads", THREADS)
def test_the_first_error_is_the_one_raised(threads):
    stack = np.zeros((5000, 4, 4), bool)
    stack[1234:, 0, 0] = True
    with pytest.raises(ValueError, match="map 1234:"):
        gridway.route_stack(walls=stack, start=(0, 0), goal=(3, 3), threads=threads)


def test_empty_batches():
    stack = gridway.route_stack(walls=np.zeros((0, 1, 2)), start=(0, 0), goal=(0, 1), threads=2)
    grid = gridway.Grid(walls=[[0, 0]])
    for routes in [stack, grid.routes([], []), grid.routes((0, 0), np.empty((0, 2), int))]:
        assert (list(routes), routes.costs.shape, routes.paths.shape) == ([], (0,), (0, 2))
        assert (routes.offsets.tolist(), routes.masks().shape) == ([0], (0, 1, 2))


def test_searches_see_whole_edits_only():
    grid = gridway.Grid(walls=np.zeros((64, 64)))
    band = [(row, col) for row in range(64) for col in (20, 40)]
    seen = set()

    def search():
        deadline = time.monotonic() + 60
        for turn in range(10**9):
            costs = grid.routes([(0, 0)] * 20, (63, 63), threads=2).costs
            assert len(set(costs)) == 1
            seen.update(costs, [grid.field((0, 0)).costs[63, 63]])
            if turn >= 20 and (len(seen) > 1 or time.monotonic() > deadline):
                return

    with ThreadPoolExecutor(3) as pool:
        searches = [pool.submit(search) for _ in range(3)]
        while not all(future.done() for future in searches):
            for cost in (3, 1):
                grid.set_cost(band, cost)
                time.sleep(0.0002)
        for future in searches:
            future.result()
    assert seen == {126, 130}


def test_results_outlive_edits():
    grid = gridway.Grid(walls=np.zeros((2, 3)))
    route, field = grid.route((0, 0), (0, 2)), grid.field((0, 0))
    picture = route.svg()
    grid.set_wall((0, 1))
    assert (route.svg(), field.costs[0, 2], grid.route((0, 0), (0, 2)).cost) == (picture, 2, 4)


@pytest.mark.parametrize("call", ["route", "routes", "field", "prepare", "route_stack", "judge"])
def test_other_threads_run_during_a_call(call):
    walls = scattered(0, (120, 120), 0.1)
    grid, ends, slow = gridway.Grid(walls=walls), [(0, 0), (119, 119)], {"straight": (1, 3)}
    deck = "1500 1500\nS" + "O" * 1499 + ("\n" + "O" * 1500) * 1498 + "\nE" + "O" * 1499
    calls = {
        "route": lambda: grid.route(*ends, **slow),
        "routes": lambda: grid.routes(*ends, **slow),
        "field": lambda: grid.field(ends[0], **slow),
        "prepare": grid.prepare,
        "route_stack": lambda: gridway.route_stack(
            walls=[walls], start=ends[0], goal=ends[1], **slow
        ),
        "judge": lambda: gridway.judge("ghost-ship", deck),
    }
    calls[call]()
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: (go.wait(), ran.append(True)))
    interval = sys.getswitchinterval()
    # Python will not take the GIL from this thread, so the other runs only if the call gives it up.
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        for _ in range(1000):
            if not ran:
                calls[call]()
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


ENDLESS = """
import numpy as np, gridway
grid = gridway.Grid(walls=np.zeros((100, 100)))
try:
    print("starting", flush=True)
    grid.routes(np.zeros((10**6, 2), int), (99, 99), straight=(2, 5), threads={threads})
except KeyboardInterrupt:
    print("stopped", grid.route((0, 0), (99, 99)).steps)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_stops_a_batch(threads):
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS.format(threads=threads)],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            assert child.stdout.readline() == "starting\n"
            time.sleep(0.3)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "stopped 198\n"
        finally:
            child.kill()
