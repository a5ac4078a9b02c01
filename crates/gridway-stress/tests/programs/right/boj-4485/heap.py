import heapq
import itertools

for case in itertools.count(1):
    side = int(input())
    if side == 0:
        break
    unpaid = {(r, c): int(x) for r in range(side) for c, x in enumerate(input().split())}
    heap = [(unpaid.pop((0, 0)), 0, 0)]
    while heap[0][1:] != (side - 1, side - 1):
        paid, r, c = heapq.heappop(heap)
        for cell in ((r, c - 1), (r - 1, c), (r, c + 1), (r + 1, c)):
            if cell in unpaid:
                heapq.heappush(heap, (paid + unpaid.pop(cell), *cell))
    print(f"Problem {case}: {heap[0][0]}")
