# WRONG on purpose: cannot stand still until the day comes.
from collections import deque

n, m, k = map(int, input().split())
g = [input() for _ in range(n)]
todo, seen, answer = deque([(0, 0, 0, 1)]), set(), -1
while todo and answer < 0:
    x, y, used, t = todo.popleft()
    if (x, y) == (n - 1, m - 1):
        answer = t
    for a, b in (*((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)), (x, y) if g[x][y] == "1" else (-1, -1)):
        if 0 <= a < n and 0 <= b < m:
            breaks = g[a][b] == "1" and (a, b) != (x, y)
            state = (a, b, used + breaks, t % 2)
            if (t % 2 or not breaks) and used + breaks <= k and state not in seen:
                seen.add(state)
                todo.append((a, b, used + breaks, t + 1))
print(answer)
