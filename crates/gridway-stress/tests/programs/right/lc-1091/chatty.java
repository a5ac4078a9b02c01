class Solution {
    public int shortestPathBinaryMatrix(int[][] grid) {
        int side = grid.length;
        System.out.println("side " + side);
        Queue<Pair<Integer, Integer>> cells = new ArrayDeque<>();
        if (grid[0][0] == 0) cells.add(new Pair<>(0, 0));
        grid[0][0] = -1;
        for (Pair<Integer, Integer> cell; (cell = cells.poll()) != null; ) {
            int row = cell.getKey(), col = cell.getValue();
            if (row == side - 1 && col == side - 1) return -grid[row][col];
            for (int r = Math.max(row - 1, 0); r < Math.min(row + 2, side); r++) {
                for (int c = Math.max(col - 1, 0); c < Math.min(col + 2, side); c++) {
                    if (grid[r][c] != 0) continue;
                    grid[r][c] = grid[row][col] - 1;
                    cells.add(new Pair<>(r, c));
                }
            }
        }
        return -1;
    }
}
