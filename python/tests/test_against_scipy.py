"""Property tests: costs equal those of SciPy's Dijkstra, and every path is a walk in its graph."""

import math

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra
from support import floor_cells, scattered

import gridway

STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
KNIGHT = [(a * r, b * c) for r, c in [(1, 2), (2, 1)] for a, b in DIAGONAL]
WALLS_BESIDE = {"never": 0, "one": 1, "always": 2}
RULES = [
    {},
    {"moves": 8},
    {"moves": 8, "corners": "one"},
    {"moves": 8, "corners": "always", "diagonal_cost": 1.5},
    {"moves": "knight"},
]
COSTS = {
    "unit": lambda rng, shape: np.ones(shape),
    "digits": lambda rng, shape: rng.integers(0, 10, shape),
    "large": lambda rng, shape: rng.integers(1, 10**6, shape),
    "fractions": lambda rng, shape: rng.random(shape) * 5,
}


class World:
    """A random map, as a gridway grid and as a graph."""

    def __init__(self, seed, kind, rules):
        rng = np.random.default_rng(seed)
        shape = int(rng.integers(1, 14)), int(rng.choice([1, 2, 7, 20, 63, 64, 65]))
        self.walls = scattered(seed, shape, rng.choice([0, 0.1, 0.3, 0.4]))
        self.costs = np.where(self.walls, np.inf, COSTS[kind](rng, shape))
        self.rules = rules
        self.grid = gridway.Grid(costs=self.costs)
        self.build_graph()

    def build_graph(self):
        self.edges = dict(self.moves())
        ends = np.array([(self.index(a), self.index(b)) for a, b in self.edges], int).reshape(-1, 2)
        size = self.costs.size
        self.graph = csr_matrix((list(self.edges.values()), tuple(ends.T)), (size, size), float)

    def moves(self):
        kinds = {4: STRAIGHT, 8: STRAIGHT + DIAGONAL, "knight": KNIGHT}
        floor = set(map(tuple, np.argwhere(np.isfinite(self.costs)).tolist()))
        for row, col in floor:
            for down, right in kinds[self.rules.get("moves", 4)]:
                end, length = (row + down, col + right), 1
                if (down, right) in DIAGONAL:
                    beside = len({(row + down, col), (row, col + right)} - floor)
                    if beside > WALLS_BESIDE[self.rules.get("corners", "never")]:
                        continue
                    length = self.rules.get("diagonal_cost", math.sqrt(2))
                if end in floor:
                    yield ((row, col), end), length * self.costs[end]

    def index(self, cell):
        return cell[0] * self.costs.shape[1] + cell[1]

    def field(self, *sources):
        indices = [self.index(cell) for cell in sources]
        return dijkstra(self.graph, indices=indices, min_only=True).reshape(self.costs.shape)

    def check(self, route, start, goal):
        best = self.field(start)[tuple(goal)]
        if math.isinf(best):
            assert route is None
            return
        path = list(map(tuple, route.path.tolist()))
        assert (path[0], path[-1], route.steps) == (tuple(start), tuple(goal), len(path) - 1)
        walked = sum(self.edges[move] for move in zip(path, path[1:], strict=False))
        assert (route.cost, walked) == pytest.approx((best, best), rel=1e-9, abs=1e-9)


@pytest.fixture(params=[(kind, rules) for kind in COSTS for rules in RULES], ids=str)
def worlds(request):
    return [World(seed, *request.param) for seed in range(8)]


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-9, atol=1e-9)


def test_routes_alone_and_in_batches(worlds):
    for world in worlds:
        starts, goals = floor_cells(world.walls, (2, 6), 0)
        routes = world.grid.routes(starts, goals, **world.rules)
        for start, goal, route in zip(starts, goals, routes, strict=True):
            world.check(route, start, goal)
            assert world.grid.route(start, goal, **world.rules) == route


def test_fields_their_limits_and_their_routes(worlds):
    for world in worlds:
        sources, cells = floor_cells(world.walls, (2, 3), 1)
        assert_close(world.grid.field(sources, **world.rules).costs, world.field(*sources))

        expected = world.field(sources[0])
        limit = np.median(expected[np.isfinite(expected)]) + 1e-4
        limited = world.grid.field(sources[0], max_cost=limit, **world.rules)
        assert_close(limited.costs, np.where(expected <= limit, expected, np.inf))
        assert np.array_equal(limited.reached, np.argwhere(expected <= limit))
        assert_close(limited.reached_costs, expected[expected <= limit])

        field = world.grid.field(sources[0], **world.rules)
        for cell, step in zip(cells, field.next_steps(cells), strict=True):
            route = field.route_to(cell)
            world.check(route, sources[0], cell)
            assert np.array_equal(step, route.path[-2] if route and route.steps else cell)


def test_sources_with_values(worlds):
    for world in worlds:
        sources, values = floor_cells(world.walls, 3, 2), [-7.5, 0, 3]
        pairs = zip(sources, values, strict=True)
        expected = np.min([world.field(cell) + value for cell, value in pairs], axis=0)
        assert_close(world.grid.field(sources, values=values, **world.rules).costs, expected)


def test_edited_grids(worlds):
    for world in worlds:
        world.grid.route((0, 0), "bottom-right", **world.rules)
        for cell in map(tuple, floor_cells(world.walls, 3, 3)):
            world.grid.set_wall(cell)
            world.costs[cell] = np.inf
        for cell in [(0, 0), *map(tuple, np.argwhere(world.walls)[:3])]:
            world.grid.set_wall(cell, False)
            world.grid.set_cost(cell, 2)
            world.costs[cell] = 2
        world.build_graph()
        assert np.array_equal(world.grid.costs, world.costs)
        assert_close(world.grid.field((0, 0), **world.rules).costs, world.field((0, 0)))


@pytest.mark.parametrize("moves", [4, 8])
def test_prepared_maps(moves):
    for seed in range(20):
        world = World(seed, "unit", {"moves": moves})
        prepared = world.grid.prepare(moves=moves)
        starts, goals = floor_cells(world.walls, (2, 10), seed)
        for start, goal, route in zip(starts, goals, prepared.routes(starts, goals), strict=True):
            world.check(route, start, goal)
            assert prepared.route(start, goal) == route


def test_stacks(worlds):
    for world in worlds:
        stack = np.stack([world.costs, world.costs[::-1, ::-1]])
        routes = gridway.route_stack(costs=stack, start=(0, 0), goal="bottom-right", **world.rules)
        last = np.subtract(world.costs.shape, 1)
        world.check(routes[0], (0, 0), last)
        assert_close(routes.costs[1], world.field(last)[0, 0])
