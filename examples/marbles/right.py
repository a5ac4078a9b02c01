"""Tries every series of tilts, and moves the marbles one cell at a time."""

Cell = tuple[int, int]

height, _ = map(int, input().split())
board = {(row, col): symbol for row in range(height) for col, symbol in enumerate(input())}
where = {symbol: cell for cell, symbol in board.items()}
hole = where["O"]


def nudge(marble: Cell, other: Cell, way: Cell) -> Cell:
    ahead = (marble[0] + way[0], marble[1] + way[1])
    is_stuck = marble == hole or board[ahead] == "#" or (ahead == other and other != hole)
    return marble if is_stuck else ahead


def tilt(red: Cell, blue: Cell, way: Cell) -> tuple[Cell, Cell]:
    for _ in range(10):
        red = nudge(red, blue, way)
        blue = nudge(blue, red, way)
    return red, blue


def fewest_tilts() -> int:
    states = {(where["R"], where["B"])}
    for count in range(1, 11):
        ways = [(1, 0), (-1, 0), (0, 1), (0, -1)]
        states = {tilt(red, blue, way) for red, blue in states for way in ways}
        states = {(red, blue) for red, blue in states if blue != hole}
        if any(red == hole for red, _ in states):
            return count
    return -1


print(fewest_tilts())
