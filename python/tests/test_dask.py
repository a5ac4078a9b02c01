"""The Dask example, on a real cluster of two worker processes."""

import os
import runpy

import numpy as np
import pytest
from support import ROOT, floor_cells, scattered

import gridway

da = pytest.importorskip("dask.array")
distributed = pytest.importorskip("distributed")
EXAMPLE = runpy.run_path(str(ROOT / "python/examples/label_mazes.py"))


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.Client(n_workers=2, processes=True, **options) as client:
        assert len(set(client.run(os.getpid).values()) - {os.getpid()}) == 2
        yield client


def test_the_cluster_gives_the_labels_of_one_machine(client):
    stack = scattered(0, (600, 15, 15))
    lazy = EXAMPLE["label"](da.from_array(stack, chunks=(70, 8, 15)), (0, 0), (14, 14))
    masks, steps = client.gather(client.compute(lazy))
    routes = gridway.route_stack(walls=stack, start=(0, 0), goal=(14, 14))
    assert 0 < routes.found.sum() < 600
    assert np.array_equal(masks, routes.masks()) and np.array_equal(steps, routes.steps)


def test_the_script(client, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["", "--scheduler", client.scheduler.address, "--count", "99"])
    EXAMPLE["main"]()
    mazes = EXAMPLE["random_mazes"](99, chunk=5000).compute(scheduler="synchronous")
    found = gridway.route_stack(walls=mazes, start=(1, 1), goal=(29, 29)).found.sum()
    assert capsys.readouterr().out == f"{found} of 99 mazes have a route\n"


def test_maps_and_routes_travel_to_each_worker_and_back(client):
    walls = scattered(1, (40, 40))
    starts, goals = floor_cells(walls, (2, 50), 2)
    grid = gridway.Grid(walls=walls)
    for board in [grid, grid.prepare(moves=8)]:
        answers = client.run(lambda board: board.routes(starts, goals), board)
        assert [list(routes) for routes in answers.values()] == [
            list(board.routes(starts, goals))
        ] * 2
