# WRONG on purpose: leaves the wolf's own cell out of the route.
from heapq import heappop, heappush

n, m = map(int, input().split())
g = [input() for _ in range(n)]
todo = [(x, y) for x in range(n) for y in range(m) if g[x][y] == "+"]
safety = dict.fromkeys(todo, 0)
for x, y in todo:
    for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= a < n and 0 <= b < m and (a, b) not in safety:
            safety[a, b] = safety[x, y] + 1
            todo.append((a, b))
todo = [(-n - m, x, y) for x, y in safety if g[x][y] == "V"]
while g[todo[0][1]][todo[0][2]] != "J":
    least, x, y = heappop(todo)
    for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if (a, b) in safety:
            heappush(todo, (max(least, -safety.pop((a, b))), a, b))
print(-todo[0][0])
