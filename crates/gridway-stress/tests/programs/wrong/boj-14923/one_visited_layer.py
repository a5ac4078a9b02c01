# WRONG on purpose: marks a cell as seen whether or not the wand is spent.
from collections import deque

n, m = map(int, input().split())
sx, sy = map(int, input().split())
ex, ey = map(int, input().split())
g = [list(map(int, input().split())) for _ in range(n)]
todo = deque([(sx - 1, sy - 1, 0, 0)])
seen, answer = set(), -1
while todo and answer < 0:
    x, y, used, t = todo.popleft()
    if (x + 1, y + 1) == (ex, ey):
        answer = t
    for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= a < n and 0 <= b < m and used + g[a][b] < 2 and (a, b) not in seen:
            seen.add((a, b))
            todo.append((a, b, used + g[a][b], t + 1))
print(answer)
