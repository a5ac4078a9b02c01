// RIGHT, in the shape of LeetCode's C template. It returns nothing.
void wallsAndGates(int** rooms, int roomsSize, int* roomsColSize) {
    static int todo[62500];
    int width = roomsColSize[0], head = 0, tail = 0;
    for (int i = 0; i < roomsSize * width; i++)
        if (rooms[i / width][i % width] == 0) todo[tail++] = i;
    for (; head < tail; head++)
        for (int d = 0; d < 4; d++) {
            int r = todo[head] / width, c = todo[head] % width;
            int y = r + (d == 0) - (d == 1), x = c + (d == 2) - (d == 3);
            if (y >= 0 && y < roomsSize && x >= 0 && x < width && rooms[y][x] == INT_MAX)
                rooms[y][x] = rooms[r][c] + 1, todo[tail++] = y * width + x;
        }
}
