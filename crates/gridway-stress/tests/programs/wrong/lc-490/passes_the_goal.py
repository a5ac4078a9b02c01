# WRONG on purpose: takes rolling over the destination for stopping on it.
class Solution:
    def hasPath(self, maze, start, destination):
        todo, seen, touched = [tuple(start)], set(), set()
        for at in todo:
            for p, q in (0, 1), (1, 0), (0, -1), (-1, 0):
                x, y = at
                while 0 <= x + p < len(maze) and 0 <= y + q < len(maze[0]) and not maze[x + p][y + q]:
                    x, y = x + p, y + q
                    touched.add((x, y))
                if (x, y) not in seen:
                    seen.add((x, y))
                    todo.append((x, y))
        return tuple(destination) in touched
