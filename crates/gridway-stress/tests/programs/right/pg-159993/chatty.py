def walk(maps, start, goal):
    cells = "X".join(maps)
    stride = len(maps[0]) + 1
    unseen = {at for at, cell in enumerate(cells) if cell != "X"}
    ring, moves = {cells.index(start)}, 0
    while ring and cells.index(goal) not in ring:
        unseen -= ring
        ring = {at + step for at in ring for step in (1, -1, stride, -stride)} & unseen
        moves += 1
    print("leg", start, goal, moves)
    return moves if ring else float("inf")


def solution(maps):
    total = walk(maps, "S", "L") + walk(maps, "L", "E")
    return -1 if total == float("inf") else total


if __name__ == "__main__":
    print(solution(input().split()))
