// boj-2206 (-DPASSES=1) and boj-14442 (the input gives the number of passes):
// breadth-first search over (cell, walls entered), with an array of visited states.
#include <cstdio>
#include <queue>

constexpr int SIDE = 1000, STRIDE = SIDE + 4;
constexpr int STEPS[] = {1, STRIDE, -1, -STRIDE};
#ifdef PASSES
constexpr int MOST_PASSES = PASSES;
#else
constexpr int MOST_PASSES = 10;
#endif
static char grid[(SIDE + 2) * STRIDE];
static bool visited[(SIDE + 2) * STRIDE][MOST_PASSES + 1];

struct State {
    int cell, used, cells;
};

int main() {
    int height, width, passes = MOST_PASSES;
    if (scanf("%d %d ", &height, &width) != 2) return 2;
#ifndef PASSES
    if (scanf("%d ", &passes) != 1) return 2;
#endif
    for (int row = 1; row <= height; row++)
        if (!fgets(grid + row * STRIDE + 1, STRIDE - 1, stdin)) return 2;
    const int start = STRIDE + 1, goal = height * STRIDE + width;
    std::queue<State> queue;
    queue.push({start, 0, 1});
    visited[start][0] = true;
    for (; !queue.empty(); queue.pop()) {
        const State here = queue.front();
        if (here.cell == goal) {
            printf("%d\n", here.cells);
            return 0;
        }
        for (int step : STEPS) {
            const int next = here.cell + step;
            if (grid[next] < '0') continue;  // A line end or the zero border.
            const int used = here.used + grid[next] - '0';
            if (used > passes || visited[next][used]) continue;
            visited[next][used] = true;
            queue.push({next, used, here.cells + 1});
        }
    }
    puts("-1");
}
