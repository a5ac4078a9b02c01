# WRONG on purpose: starts only from the first conductor of the top row.
n, m = map(int, input().split())
g = [input() for _ in range(n)]
todo = [(0, y) for y in range(m) if g[0][y] == "0"][:1]
seen = set(todo)
for x, y in todo:
    for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= a < n and 0 <= b < m and g[a][b] == "0" and (a, b) not in seen:
            seen.add((a, b))
            todo.append((a, b))
print("YES" if any(x == n - 1 for x, _ in seen) else "NO")
