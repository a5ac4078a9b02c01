# WRONG on purpose: looks only at the pipe that is left.
OPEN = ["1256", "1247", "1345", "1367"]
for case in range(int(input())):
    n, m, r, c, hours = map(int, input().split())
    g = [input().split() for _ in range(n)]
    todo, time = [(r, c)], {(r, c): 1}
    for x, y in todo:
        for way, (a, b) in enumerate(((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))):
            if 0 <= a < n and 0 <= b < m and g[x][y] in OPEN[way] and g[a][b] != "0" and (a, b) not in time:
                time[a, b] = time[x, y] + 1
                todo.append((a, b))
    print(f"#{case + 1}", sum(t <= hours for t in time.values()))
