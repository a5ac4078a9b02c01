// WRONG on purpose: the queue has room for 1000 cells, and drops the rest.
#include <stdio.h>
char maze[101][102];
int cells[101][101], queue[1000], head, tail;
int main(void) {
    int n, m, step[5] = {0, 1, 0, -1, 0};
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) scanf("%s", maze[i]);
    cells[0][0] = 1;
    queue[tail++] = 0;
    while (head < tail) {
        int x = queue[head] / m, y = queue[head] % m;
        head++;
        for (int i = 0; i < 4; i++) {
            int nx = x + step[i], ny = y + step[i + 1];
            if (nx < 0 || ny < 0 || maze[nx][ny] != '1' || cells[nx][ny] || tail == 1000) continue;
            cells[nx][ny] = cells[x][y] + 1;
            queue[tail++] = nx * m + ny;
        }
    }
    printf("%d\n", cells[n - 1][m - 1]);
    return 0;
}
