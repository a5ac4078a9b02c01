# WRONG on purpose: may walk back to the entrance and leave by it.
class Solution:
    def nearestExit(self, maze, entrance):
        n, m, todo = len(maze), len(maze[0]), [(*entrance, 0)]
        for x, y, steps in todo:
            for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if 0 <= a < n and 0 <= b < m and maze[a][b] == ".":
                    if a in (0, n - 1) or b in (0, m - 1):
                        return steps + 1
                    maze[a][b] = "+"
                    todo.append((a, b, steps + 1))
        return -1
