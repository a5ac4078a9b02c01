# WRONG on purpose: a cell that the fire never reaches counts as burning from minute 0.
h, w = map(int, input().split())
rows = [input() for _ in range(h)]


def minutes(who, may_enter):
    todo = [(x, y) for x in range(h) for y in range(w) if rows[x][y] == who]
    time = dict.fromkeys(todo, 0)
    for x, y in todo:
        for a, b in ((x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y)):
            fresh = a in range(h) and b in range(w) and (a, b) not in time
            if fresh and rows[a][b] != "#" and may_enter((a, b), time[x, y] + 1):
                time[a, b] = time[x, y] + 1
                todo.append((a, b))
    return time


fire = minutes("F", lambda at, minute: True)
runner = minutes("J", lambda at, minute: not fire or minute < fire.get(at, 0))
exits = [t + 1 for (x, y), t in runner.items() if x in (0, h - 1) or y in (0, w - 1)]
print(min(exits, default="IMPOSSIBLE"))
