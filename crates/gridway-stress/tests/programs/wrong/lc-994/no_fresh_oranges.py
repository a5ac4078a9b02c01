# WRONG on purpose: returns -1 for a box with no oranges at all.
class Solution:
    def orangesRotting(self, grid):
        cells = {(x, y): v for x, row in enumerate(grid) for y, v in enumerate(row)}
        level, minutes = {at for at in cells if cells[at] == 2}, -1
        fresh = {at for at in cells if cells[at] == 1}
        while level:
            level = {at for x, y in level for at in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))} & fresh
            fresh -= level
            minutes += 1
        return -1 if fresh else minutes
