# WRONG on purpose: the cheapest route may also go left or up.
case = 0
while n := int(input()):
    case += 1
    best = [0] + [10**9] * n
    for _ in range(n):
        for y, cost in enumerate(map(int, input().split())):
            best[y] = min(best[y], best[y - 1]) + cost
    print(f"Problem {case}: {best[n - 1]}")
