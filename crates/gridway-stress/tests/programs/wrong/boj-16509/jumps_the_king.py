# WRONG on purpose: lets the elephant pass over the king.
start, king = tuple(map(int, input().split())), tuple(map(int, input().split()))
level, moves = {start}, 0
while king not in level:
    level = {
        (x + 3 * a + 2 * s * b, y + 3 * b + 2 * s * a)
        for x, y in level
        for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))
        for s in (-1, 1)
        if king not in ((x + a, y + b), )
    }
    level = {(x, y) for x, y in level if 0 <= x < 10 and 0 <= y < 9}
    moves += 1
print(moves)
