# WRONG on purpose: taking a key toggles its bit, so a second one of the kind is lost.
n, m = map(int, input().split())
maze = {(x, y): c for x in range(n) for y, c in enumerate(input())}
todo = [(*at, 0, 0) for at, c in maze.items() if c == "0"]
seen = set()
for x, y, keys, moves in todo:
    if maze[x, y] == "1":
        print(moves)
        break
    for at in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
        c = maze.get(at, "#")
        if c == "#" or (c.isupper() and not keys >> ord(c) - 65 & 1):
            continue
        held = keys ^ 1 << ord(c) - 97 if c.islower() else keys
        if (at, held) not in seen:
            seen.add((at, held))
            todo.append((*at, held, moves + 1))
else:
    print(-1)
