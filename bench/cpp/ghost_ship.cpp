// ghost-ship, the textbook way: breadth-first search that stops at the boat.
#include <cstdio>
#include <cstring>

constexpr int SIDE = 1500, STRIDE = SIDE + 4;
constexpr int STEPS[] = {1, STRIDE, -1, -STRIDE};
// The zero bytes around the deck count as walls, so no move needs a bounds test.
static char deck[(SIDE + 2) * STRIDE];
static int queue[SIDE * SIDE];

int main() {
    int width, height, start = 0;
    if (scanf("%d %d ", &width, &height) != 2) return 2;
    for (int row = 1; row <= height; row++) {
        char *line = deck + row * STRIDE + 1;
        if (!fgets(line, STRIDE - 1, stdin)) return 2;
        if (char *mark = strchr(line, 'S')) start = mark - deck;
    }
    int head = 0, tail = 0;
    queue[tail++] = start;
    for (int moves = 1; head < tail; moves++) {
        for (int end = tail; head < end; head++) {
            for (int step : STEPS) {
                int next = queue[head] + step;
                if (deck[next] == 'O') {
                    deck[next] = 'X';
                    queue[tail++] = next;
                } else if (deck[next] == 'E') {
                    printf("%d\n", moves);
                    return 0;
                }
            }
        }
    }
    puts("-1");
}
