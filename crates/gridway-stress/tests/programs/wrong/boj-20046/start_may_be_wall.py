# WRONG on purpose: never looks whether the start is a wall.
from heapq import heappop, heappush

n, m = map(int, input().split())
g = [list(map(int, input().split())) for _ in range(n)]
todo, best = [(max(g[0][0], 0), 0, 0)], {}
while todo:
    cost, x, y = heappop(todo)
    if (x, y) not in best:
        best[x, y] = cost
        for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if 0 <= a < n and 0 <= b < m and g[a][b] >= 0:
                heappush(todo, (cost + g[a][b], a, b))
print(best.get((n - 1, m - 1), -1))
