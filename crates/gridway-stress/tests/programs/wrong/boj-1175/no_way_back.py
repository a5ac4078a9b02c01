# WRONG on purpose: forbids going straight back as well.
from collections import deque

n, m = map(int, input().split())
g = [input() for _ in range(n)]
todo = deque((x, y, 9, frozenset(), 0) for x in range(n) for y in range(m) if g[x][y] == "S")
seen, answer = set(), -1
while todo and answer < 0:
    x, y, last, done, t = todo.popleft()
    if len(done) == 2:
        answer = t
    for way, (a, b) in enumerate(((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))):
        if 0 <= a < n and 0 <= b < m and g[a][b] != "#" and way // 2 != last // 2:
            state = (a, b, way, done | {(a, b)} if g[a][b] == "C" else done)
            if state not in seen:
                seen.add(state)
                todo.append((*state, t + 1))
print(answer)
