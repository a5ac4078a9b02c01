# WRONG on purpose: takes the first arrival at a room for the best.
from collections import deque

n = int(input())
g = [input() for _ in range(n)]
best = {(0, 0): 0}
todo = deque([(0, 0)])
while todo:
    x, y = todo.popleft()
    for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= a < n and 0 <= b < n and (a, b) not in best:
            best[a, b] = best[x, y] + (g[a][b] == "0")
            todo.append((a, b))
print(best[n - 1, n - 1])
