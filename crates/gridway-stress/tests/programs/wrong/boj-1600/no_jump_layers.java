// WRONG on purpose: the visited array forgets how many jumps are left.
import java.util.*;

public class Main {
    static int[][] moves = {
        {0, 1}, {1, 0}, {0, -1}, {-1, 0},
        {1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}
    };

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int k = in.nextInt(), w = in.nextInt(), h = in.nextInt();
        boolean[][] closed = new boolean[h][w];
        for (boolean[] row : closed) for (int j = 0; j < w; j++) row[j] = in.nextInt() == 1;
        Deque<int[]> todo = new ArrayDeque<>();
        todo.add(new int[] {0, 0, k, 0});
        while (!todo.isEmpty()) {
            int[] now = todo.poll();
            if (now[0] == h - 1 && now[1] == w - 1) {
                System.out.println(now[3]);
                return;
            }
            for (int i = 0; i < (now[2] > 0 ? 12 : 4); i++) {
                int x = now[0] + moves[i][0], y = now[1] + moves[i][1];
                if (x < 0 || y < 0 || x >= h || y >= w || closed[x][y]) continue;
                closed[x][y] = true;
                todo.add(new int[] {x, y, now[2] - (i < 4 ? 0 : 1), now[3] + 1});
            }
        }
        System.out.println(-1);
    }
}
