# WRONG on purpose: looks for walls only under the rectangle's corners.
n, m = map(int, input().split())
g = [list(map(int, input().split())) for _ in range(n)]
h, w, r, c, *goal = map(int, input().split())
todo, steps = [(r, c)], {(r, c): 0}
for x, y in todo:
    for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 1 <= a <= n - h + 1 and 1 <= b <= m - w + 1 and (a, b) not in steps and not any(g[a - 1 + p][b - 1 + q] for p in (0, h - 1) for q in (0, w - 1)):
            steps[a, b] = steps[x, y] + 1
            todo.append((a, b))
print(steps.get(tuple(goal), -1))
