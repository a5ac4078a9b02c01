# WRONG on purpose: forgets that the start must be under water too.
class Solution:
    def swimInWater(self, grid):
        n = m = len(grid)
        todo, best = [(0, 0, 0)], {}
        while todo:
            time, x, y = heappop(todo)
            if (x, y) not in best:
                best[x, y] = time
                for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                    if 0 <= a < n and 0 <= b < m:
                        heappush(todo, (max(time, grid[a][b]), a, b))
        return best[n - 1, n - 1]
