// WRONG on purpose: scans the whole box once a day, which is too slow on a winding one.
#include <cstdio>
int box[1002][1002];
int main() {
    int w, h, unripe = 0, day = 1;
    scanf("%d %d", &w, &h);
    for (int x = 1; x <= h; x++)
        for (int y = 1; y <= w; y++) scanf("%d", &box[x][y]), unripe += !box[x][y];
    for (; unripe; day++) {
        int before = unripe;
        for (int x = 1; x <= h; x++)
            for (int y = 1; y <= w; y++)
                if (!box[x][y] && (box[x - 1][y] == day || box[x + 1][y] == day ||
                                   box[x][y - 1] == day || box[x][y + 1] == day))
                    box[x][y] = day + 1, unripe--;
        if (unripe == before) return puts("-1"), 0;
    }
    printf("%d\n", day - 1);
}
