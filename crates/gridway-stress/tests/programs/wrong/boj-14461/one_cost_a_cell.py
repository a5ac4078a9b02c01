# WRONG on purpose: keeps one time for each field, whatever the count of moves.
from heapq import heappop, heappush

n, t = map(int, input().split())
m, g = n, [list(map(int, input().split())) for _ in range(n)]
todo, seen = [(0, 0, 0, 0)], set()
while todo[0][1:3] != (n - 1, n - 1):
    cost, x, y, moves = heappop(todo)
    if (x, y) not in seen:
        seen.add((x, y))
        for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if 0 <= a < n and 0 <= b < m:
                heappush(todo, (cost + t + g[a][b] * (moves == 2), a, b, (moves + 1) % 3))
print(todo[0][0])
