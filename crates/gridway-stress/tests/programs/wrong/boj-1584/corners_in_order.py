# WRONG on purpose: takes the first corner of a zone for its top left.
from collections import deque

g = [[0] * 501 for _ in range(501)]
for kind in (1, 2):
    for _ in range(int(input())):
        a, b, c, d = map(int, input().split())
        for x in range(a, c + 1):
            g[x][b : d + 1] = [kind] * (d + 1 - b)
todo, answer = deque([(0, 0, 0)]), -1
while todo and answer < 0:
    x, y, cost = todo.popleft()
    if x == y == 500:
        answer = cost
    for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= a <= 500 and 0 <= b <= 500 and g[a][b] < 2:
            (todo.append if g[a][b] else todo.appendleft)((a, b, cost + g[a][b]))
            g[a][b] = 2
print(answer)
