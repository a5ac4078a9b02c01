// ghost-ship by A*. A move keeps the estimate or adds two to it, so two stacks stand in for a heap.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

constexpr int SIDE = 1500, STRIDE = SIDE + 4;
// The zero bytes around the deck count as walls, so no move needs a bounds test.
static char deck[SIDE + 2][STRIDE];
struct Spot {
    short row, col;
};
static Spot stacks[2][2 * SIDE * SIDE];

int main() {
    int width, height;
    Spot start{}, goal{};
    if (scanf("%d %d ", &width, &height) != 2) return 2;
    for (short row = 1; row <= height; row++) {
        if (!fgets(deck[row] + 1, STRIDE - 1, stdin)) return 2;
        if (char *mark = strchr(deck[row] + 1, 'S')) start = {row, short(mark - deck[row])};
        if (char *mark = strchr(deck[row] + 1, 'E')) goal = {row, short(mark - deck[row])}, *mark = 'O';
    }
    Spot *now = stacks[0], *later = stacks[1];
    int waiting = 1, deferred = 0;
    now[0] = start;
    deck[start.row][start.col] = 'O';
    for (int moves = abs(start.row - goal.row) + abs(start.col - goal.col); waiting; moves += 2) {
        while (waiting) {
            auto [row, col] = now[--waiting];
            if (deck[row][col] != 'O') continue;
            if (row == goal.row && col == goal.col) return printf("%d\n", moves), 0;
            deck[row][col] = 'X';
            auto offer = [&](int row, int col, bool nears) {
                if (deck[row][col] == 'O') (nears ? now[waiting++] : later[deferred++]) = {short(row), short(col)};
            };
            offer(row - 1, col, row > goal.row);
            offer(row + 1, col, row < goal.row);
            offer(row, col - 1, col > goal.col);
            offer(row, col + 1, col < goal.col);
        }
        std::swap(now, later);
        std::swap(waiting, deferred);
    }
    puts("-1");
}
