#include <stdio.h>
static char open[102 * 102];
static int order[102 * 102], depth[102 * 102];
int main(void) {
    int rows, cols, count = 0;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int row = 1; row <= rows; row++)
        if (scanf("%s", open + row * 102 + 1) != 1) return 1;
    depth[order[count++] = 103] = 1;
    for (int i = 0; i < count; i++) {
        int around[] = {order[i] - 1, order[i] + 1, order[i] - 102, order[i] + 102};
        for (int* to = around; to < around + 4; to++)
            if (open[*to] == '1' && !depth[*to]) depth[order[count++] = *to] = depth[order[i]] + 1;
    }
    printf("%d\n", depth[rows * 102 + cols]);
    return 0;
}
