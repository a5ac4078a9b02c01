// RIGHT. LeetCode gives this grid as lists, and wants a boolean.
class Solution {
    public boolean findSafeWalk(List<List<Integer>> grid, int health) {
        int n = grid.size(), m = grid.get(0).size();
        boolean[][] seen = new boolean[n][m];
        PriorityQueue<int[]> todo = new PriorityQueue<>((a, b) -> a[0] - b[0]);
        todo.add(new int[] {0, 0, 0});
        while (true) {
            int[] at = todo.poll();
            int r = at[1], c = at[2];
            if (r < 0 || r >= n || c < 0 || c >= m || seen[r][c]) continue;
            seen[r][c] = true;
            int lost = at[0] + grid.get(r).get(c);
            if (r == n - 1 && c == m - 1) return lost < health;
            for (int d = -1; d < 2; d += 2) {
                todo.add(new int[] {lost, r + d, c});
                todo.add(new int[] {lost, r, c + d});
            }
        }
    }
}
