# WRONG on purpose: goes for the sword whenever it is in reach, even if walking is quicker.
n, m, limit = map(int, input().split())
castle = [input().split() for _ in range(n)]
time = {(0, 0): 0}
order = [(0, 0)]
armed = None
for x, y in order:
    if castle[x][y] == "2":
        armed = time[x, y] + n + m - 2 - x - y
    for to in {(max(x - 1, 0), y), (min(x + 1, n - 1), y), (x, max(y - 1, 0)), (x, min(y + 1, m - 1))}:
        if to not in time and castle[to[0]][to[1]] != "1":
            time[to] = time[x, y] + 1
            order.append(to)
best = armed or time.get((n - 1, m - 1), limit + 1)
print(best if best <= limit else "Fail")
