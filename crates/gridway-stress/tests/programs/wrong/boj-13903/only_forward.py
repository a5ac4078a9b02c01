# WRONG on purpose: leaves out the moves that go up.
n, m = map(int, input().split())
g = [list(map(int, input().split())) for _ in range(n)]
moves = [tuple(map(int, input().split())) for _ in range(int(input()))]
todo = [(0, y) for y in range(m) if g[0][y]]
steps = dict.fromkeys(todo, 0)
for x, y in todo:
    for a, b in ((x + p, y + q) for p, q in moves if p >= 0):
        if 0 <= a < n and 0 <= b < m and g[a][b] and (a, b) not in steps:
            steps[a, b] = steps[x, y] + 1
            todo.append((a, b))
print(min((t for (x, _), t in steps.items() if x == n - 1), default=-1))
