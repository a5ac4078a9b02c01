# WRONG on purpose: always cleans the nearest dirt next.
def clean(room):
    todo = [(at, 0) for at in room if room[at] == "o"]
    seen = set()
    while "*" in room.values():
        if not todo:
            return -1
        at, moves = todo.pop(0)
        if at in seen or room.get(at, "x") == "x":
            continue
        if room[at] == "*":
            room[at] = "."
            todo, seen = [(at, moves)], set()
        else:
            seen.add(at)
            todo += [(at + step, moves + 1) for step in (1, -1, 1j, -1j)]
    return todo[0][1]


while height := int(input().split()[1]):
    print(clean({complex(x, y): c for x in range(height) for y, c in enumerate(input())}))
