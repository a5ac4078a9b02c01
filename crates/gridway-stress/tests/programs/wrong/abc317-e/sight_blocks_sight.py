# WRONG on purpose: stops a line of sight at a cell that another has marked.
n, m = map(int, input().split())
g = [list(input()) for _ in range(n)]
ways = {">": (0, 1), "<": (0, -1), "v": (1, 0), "^": (-1, 0)}
cells = [(x, y) for x in range(n) for y in range(m)]
for x, y in cells:
    p, q = ways.get(g[x][y], (n, m))
    a, b = x + p, y + q
    while 0 <= a < n and 0 <= b < m and g[a][b] in ".":
        g[a][b] = "!"
        a, b = a + p, b + q
todo, answer = [(x, y, 0) for x, y in cells if g[x][y] == "S"], -1
for x, y, steps in todo:
    for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= a < n and 0 <= b < m and g[a][b] in ".G":
            answer = steps + 1 if g[a][b] == "G" else answer
            g[a][b] = "!"
            todo.append((a, b, steps + 1))
print(answer)
