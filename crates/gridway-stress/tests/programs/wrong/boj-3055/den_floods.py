# WRONG on purpose: lets the water into the den.
from collections import deque

n, m = map(int, input().split())
g = [list(input()) for _ in range(n)]
todo = deque((x, y, c, 0) for c in "*S" for x in range(n) for y in range(m) if g[x][y] == c)
answer = "KAKTUS"
while todo and answer == "KAKTUS":
    x, y, c, t = todo.popleft()
    for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= a < n and 0 <= b < m and g[a][b] in ".D":
            if c == "S" and g[a][b] == "D":
                answer = t + 1
            g[a][b] = c
            todo.append((a, b, c, t + 1))
print(answer)
