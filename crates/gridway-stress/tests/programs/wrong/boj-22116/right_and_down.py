# WRONG on purpose: never steps left or up.
from heapq import heappop, heappush

n = int(input())
m, g = n, [list(map(int, input().split())) for _ in range(n)]
todo, best = [(0, 0, 0)], {}
while todo:
    worst, x, y = heappop(todo)
    if (x, y) not in best:
        best[x, y] = worst
        for a, b in (x + 1, y), (x, y + 1):
            if 0 <= a < n and 0 <= b < m:
                heappush(todo, (max(worst, abs(g[a][b] - g[x][y])), a, b))
print(best[n - 1, n - 1])
