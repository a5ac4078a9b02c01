// boj-2151, for houses of up to 1000 x 1000: a 0-1 search over (cell, heading).
#include <cstdio>
#include <cstring>
#include <deque>

constexpr int SIDE = 1000, STRIDE = SIDE + 4;
constexpr int STEPS[] = {1, STRIDE, -1, -STRIDE};
static char house[(SIDE + 2) * STRIDE];
static bool visited[(SIDE + 2) * STRIDE][4];

struct State {
    int cell, heading, mirrors;
};

int main() {
    int side, doors[2] = {}, found = 0;
    if (scanf("%d ", &side) != 1) return 2;
    for (int row = 1; row <= side; row++) {
        char *line = house + row * STRIDE + 1;
        if (!fgets(line, STRIDE - 1, stdin)) return 2;
        for (char *door = strchr(line, '#'); door && found < 2; door = strchr(door + 1, '#'))
            doors[found++] = door - house;
    }
    std::deque<State> queue;
    for (int heading = 0; heading < 4; heading++) queue.push_back({doors[0], heading, 0});
    while (!queue.empty()) {
        const State here = queue.front();
        queue.pop_front();
        if (visited[here.cell][here.heading]) continue;
        visited[here.cell][here.heading] = true;
        const int next = here.cell + STEPS[here.heading];
        if (next == doors[1]) {
            printf("%d\n", here.mirrors);
            return 0;
        }
        if (house[next] != '.' && house[next] != '!') continue;
        if (!visited[next][here.heading]) queue.push_front({next, here.heading, here.mirrors});
        if (house[next] != '!') continue;
        for (int turn = 1; turn < 4; turn += 2) {
            const int heading = (here.heading + turn) % 4;
            if (!visited[next][heading]) queue.push_back({next, heading, here.mirrors + 1});
        }
    }
    puts("-1");
}
