# WRONG on purpose: stops at each person.
n, m = map(int, input().split())
g = [list(input()) for _ in range(n)]
todo = [(x, y) for x in range(n) for y in range(m) if g[x][y] == "I"]
met = 0
for x, y in todo:
    for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= a < n and 0 <= b < m and g[a][b] in "OP":
            met += g[a][b] == "P"
            todo.extend([(a, b)] * (g[a][b] == "O"))
            g[a][b] = "X"
print(met or "TT")
