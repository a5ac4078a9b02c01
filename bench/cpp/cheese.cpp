// boj-5558: one breadth-first search for each leg, which stops at the next factory.
#include <cstdio>

constexpr int SIDE = 1000, STRIDE = SIDE + 4;
constexpr int STEPS[] = {1, STRIDE, -1, -STRIDE};
static char town[(SIDE + 2) * STRIDE];
// The last leg that visited each cell, so nothing is cleared between legs.
static char visited[(SIDE + 2) * STRIDE];
static int queue[SIDE * SIDE];

static int distance(int start, int goal, char leg) {
    int head = 0, tail = 0;
    queue[tail++] = start;
    visited[start] = leg;
    for (int moves = 0; head < tail; moves++) {
        for (int end = tail; head < end; head++) {
            if (queue[head] == goal) return moves;
            for (int step : STEPS) {
                const int next = queue[head] + step;
                if (town[next] < '.' || town[next] == 'X' || visited[next] == leg) continue;
                visited[next] = leg;
                queue[tail++] = next;
            }
        }
    }
    return -1;
}

int main() {
    int height, width, factories, stops[10] = {};
    if (scanf("%d %d %d ", &height, &width, &factories) != 3) return 2;
    for (int row = 1; row <= height; row++) {
        const int first = row * STRIDE + 1;
        if (!fgets(town + first, STRIDE - 1, stdin)) return 2;
        for (int cell = first; cell < first + width; cell++) {
            if (town[cell] == 'S') stops[0] = cell;
            if (unsigned(town[cell] - '1') < 9) stops[town[cell] - '0'] = cell;
        }
    }
    int total = 0;
    for (int leg = 1; leg <= factories; leg++) total += distance(stops[leg - 1], stops[leg], leg);
    printf("%d\n", total);
}
