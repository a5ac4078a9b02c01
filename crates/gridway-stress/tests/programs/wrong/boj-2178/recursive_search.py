# WRONG on purpose: a recursive search, which passes Python's recursion limit on long routes.
n, m = map(int, input().split())
maze = [input() for _ in range(n)]
best = {}


def spread(frontier, cells):
    if (n - 1, m - 1) in frontier:
        return cells
    best.update(dict.fromkeys(frontier, cells))
    around = {(x + a, y + b) for x, y in frontier for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    inside = {(x, y) for x, y in around - best.keys() if 0 <= x < n and 0 <= y < m}
    return spread({(x, y) for x, y in inside if maze[x][y] == "1"}, cells + 1)


print(spread({(0, 0)}, 1))
