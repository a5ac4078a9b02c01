# WRONG on purpose: forgets a door that was shut when it was first met.
for _ in range(int(input())):
    n, m = (side + 2 for side in map(int, input().split()))
    g = ["." * m] + [f".{input()}." for _ in range(n - 2)] + ["." * m]
    keys = set(input())
    for _ in range(2):
        todo, seen, before = [(0, 0)], {(0, 0)}, len(keys)
        for x, y in todo:
            keys.add(g[x][y])
            for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if 0 <= a < n and 0 <= b < m and g[a][b] != "*" and (a, b) not in seen and (g[a][b].lower() in keys or not g[a][b].isupper()):
                    seen.add((a, b))
                    todo.append((a, b))
        if len(keys) == before:
            break
    print(sum(g[x][y] == "$" for x, y in seen))
