# WRONG on purpose: ends a stroke at the first cell that has been reached.
n, m, k = map(int, input().split())
r, c, *goal = map(int, input().split())
g = [input() for _ in range(n)]
todo, steps = [(r - 1, c - 1)], {(r - 1, c - 1): 0}
for x, y in todo:
    for p, q in (0, 1), (1, 0), (0, -1), (-1, 0):
        for length in range(1, k + 1):
            a, b = x + p * length, y + q * length
            if not (0 <= a < n and 0 <= b < m) or g[a][b] == "@" or (a, b) in steps:
                break
            if (a, b) not in steps:
                steps[a, b] = steps[x, y] + 1
                todo.append((a, b))
print(steps.get((goal[0] - 1, goal[1] - 1), -1))
