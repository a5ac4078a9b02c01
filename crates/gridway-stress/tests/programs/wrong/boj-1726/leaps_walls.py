# WRONG on purpose: looks only at the cell where a move ends.
n, m = map(int, input().split())
g = [list(map(int, input().split())) for _ in range(n)]
start, goal = tuple(map(int, input().split())), tuple(map(int, input().split()))
todo, steps = [start], {start: 0}
for x, y, d in todo:
    p, q = ((0, 1), (0, -1), (1, 0), (-1, 0))[d - 1]
    onward = [(x, y, e) for e in ((3, 4) if d < 3 else (1, 2))]
    for k in (1, 2, 3):
        a, b = x - 1 + p * k, y - 1 + q * k
        if not (0 <= a < n and 0 <= b < m) or g[a][b]:
            continue
        onward.append((a + 1, b + 1, d))
    for state in onward:
        if state not in steps:
            steps[state] = steps[x, y, d] + 1
            todo.append(state)
print(steps[goal])
