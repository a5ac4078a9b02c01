# WRONG on purpose: does not count a swan's cell as water.
from heapq import heappop, heappush

n, m = map(int, input().split())
g = [input() for _ in range(n)]
cells = [(x, y) for x in range(n) for y in range(m)]
start, goal = [(x, y) for x, y in cells if g[x][y] == "L"]
todo = [(x, y) for x, y in cells if g[x][y] == "."]
day = dict.fromkeys([*todo, start, goal], 0)
for x, y in todo:
    for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= a < n and 0 <= b < m and (a, b) not in day:
            day[a, b] = day[x, y] + 1
            todo.append((a, b))
todo = [(0, *start)]
while todo[0][1:] != goal:
    worst, x, y = heappop(todo)
    for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if (a, b) in day:
            heappush(todo, (max(worst, day.pop((a, b))), a, b))
print(todo[0][0])
