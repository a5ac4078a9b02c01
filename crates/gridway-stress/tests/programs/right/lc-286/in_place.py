# RIGHT. It returns nothing.
class Solution:
    def wallsAndGates(self, rooms):
        todo = [(r, c) for r, row in enumerate(rooms) for c, room in enumerate(row) if room == 0]
        for r, c in todo:
            for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= y < len(rooms) and 0 <= x < len(rooms[0]) and rooms[y][x] == 2**31 - 1:
                    rooms[y][x] = rooms[r][c] + 1
                    todo.append((y, x))
