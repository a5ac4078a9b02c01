# WRONG on purpose: looks for the goal only after a move.
for _ in range(int(input())):
    n = int(input())
    start, goal = tuple(map(int, input().split())), tuple(map(int, input().split()))
    level, seen, moves = {start}, set(), 0
    while goal not in level or moves == 0:
        level = {(x + a, y + b) for x, y in level for a in (-2, -1, 1, 2) for b in (3 - abs(a), abs(a) - 3)}
        level = {(x, y) for x, y in level if 0 <= x < n and 0 <= y < n} - seen
        seen |= level
        moves += 1
    print(moves)
