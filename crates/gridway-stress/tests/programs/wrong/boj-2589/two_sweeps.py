# WRONG on purpose: finds the diameter as on a tree.
n, m = map(int, input().split())
g = [input() for _ in range(n)]


def sweep(start):
    steps = {start: 0}
    todo = [start]
    for x, y in todo:
        for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if 0 <= a < n and 0 <= b < m and g[a][b] == "L" and (a, b) not in steps:
                steps[a, b] = steps[x, y] + 1
                todo.append((a, b))
    return todo, steps[todo[-1]]


done, best = set(), 0
for cell in [(x, y) for x in range(n) for y in range(m) if g[x][y] == "L"]:
    if cell not in done:
        island, far = sweep(cell)
        done.update(island)
        best = max(best, sweep(island[-1])[1], far)
print(best)
