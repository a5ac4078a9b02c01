# WRONG on purpose: breaks a tie by position, not by kind.
n, k = map(int, input().split())
g = [list(map(int, input().split())) for _ in range(n)]
s, r, c = map(int, input().split())
found = [(abs(x + 1 - r) + abs(y + 1 - c), x, y, g[x][y]) for x in range(n) for y in range(n) if g[x][y]]
print(min(found)[-1] if found and min(found)[0] <= s else 0)
