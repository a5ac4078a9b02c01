# WRONG on purpose: never looks at the start, which may be a wall.
class Solution:
    def shortestPathBinaryMatrix(self, grid: List[List[int]]) -> int:
        n = len(grid)
        todo = deque([(0, 0, 1)])
        while todo:
            x, y, cells = todo.popleft()
            if x == y == n - 1:
                return cells
            for a, b in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                if 0 <= a < n and 0 <= b < n and not grid[a][b]:
                    grid[a][b] = 1
                    todo.append((a, b, cells + 1))
        return -1
