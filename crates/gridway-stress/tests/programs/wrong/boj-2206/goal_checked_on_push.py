# WRONG on purpose: the goal is only noticed when it is entered, so 1x1 has no route.
from collections import deque


def escape(n, m, board):
    todo = deque([(0, 0, 0, 1)])
    seen = {(0, 0, 0)}
    while todo:
        x, y, broken, cells = todo.popleft()
        for nx, ny in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if (nx, ny) == (n - 1, m - 1):
                return cells + 1
            if 0 <= nx < n and 0 <= ny < m:
                state = (nx, ny, broken + int(board[nx][ny]))
                if state[2] <= 1 and state not in seen:
                    seen.add(state)
                    todo.append((*state, cells + 1))
    return -1


n, m = map(int, input().split())
print(escape(n, m, [input() for _ in range(n)]))
