# WRONG on purpose: prints -1 for a wall that the search never touched.
from collections import deque

n, m = map(int, input().split())
g = [list(map(int, input().split())) for _ in range(n)]
out = [[-1 for y in range(m)] for x in range(n)]
todo = deque((x, y) for x in range(n) for y in range(m) if g[x][y] == 2)
out[todo[0][0]][todo[0][1]] = 0
while todo:
    x, y = todo.popleft()
    for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= a < n and 0 <= b < m and out[a][b] < 0:
            out[a][b] = (out[x][y] + 1) * g[a][b]
            todo.extend([(a, b)] * g[a][b])
for row in out:
    print(*row)
