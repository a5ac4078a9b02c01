# WRONG on purpose: keeps the first distance that a depth-first search finds.
class Solution:
    def wallsAndGates(self, rooms):
        n, m = len(rooms), len(rooms[0])
        todo = deque((x, y) for x in range(n) for y in range(m) if rooms[x][y] == 0)
        while todo:
            x, y = todo.pop()
            for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if 0 <= a < n and 0 <= b < m and rooms[a][b] == 2147483647:
                    rooms[a][b] = rooms[x][y] + 1
                    todo.append((a, b))
