"""Wrong on purpose: it rolls each marble by itself, so neither ever stops the other."""

from collections import deque

rows = [input() for _ in range(int(input().split()[0]))]
width, cells = len(rows[0]), "".join(rows)


def roll(at: int, step: int) -> int:
    while cells[at] != "O" and cells[at + step] != "#":
        at += step
    return at


first = (cells.index("R"), cells.index("B"))
tilts, queue = {first: 0}, deque([first])
while queue and cells[queue[0][0]] != "O":
    red, blue = queue.popleft()
    for step in (1, -1, width, -width):
        after = (roll(red, step), roll(blue, step))
        if after not in tilts and cells[after[1]] != "O" and tilts[red, blue] < 10:
            tilts[after] = tilts[red, blue] + 1
            queue.append(after)
print(tilts[queue[0]] if queue else -1)
