# WRONG on purpose: waits until the sleeping viruses are reached too.
from itertools import combinations

n, k = map(int, input().split())
m, g, times = n, [list(map(int, input().split())) for _ in range(n)], []
cells = [(x, y) for x in range(n) for y in range(n)]
for chosen in combinations([(x, y) for x, y in cells if g[x][y] == 2], k):
    time, todo = dict.fromkeys(chosen, 0), list(chosen)
    for x, y in todo:
        for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if 0 <= a < n and 0 <= b < m and g[a][b] != 1 and (a, b) not in time:
                time[a, b] = time[x, y] + 1
                todo.append((a, b))
    if all((x, y) in time for x, y in cells if g[x][y] == 0):
        times.append(max(time.values()))
print(min(times, default=-1))
