# WRONG on purpose: lets the health fall to 0.
class Solution:
    def findSafeWalk(self, grid, health):
        n, m, todo, best = len(grid), len(grid[0]), [(grid[0][0], 0, 0)], {}
        while todo:
            cost, x, y = heappop(todo)
            if (x, y) not in best:
                best[x, y] = cost
                for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                    if 0 <= a < n and 0 <= b < m:
                        heappush(todo, (cost + grid[a][b], a, b))
        return best[n - 1, m - 1] <= health
