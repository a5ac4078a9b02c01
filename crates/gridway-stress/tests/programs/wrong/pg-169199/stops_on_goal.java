// WRONG on purpose: the robot stops as soon as it slides over the goal.
import java.util.*;

class Solution {
    public int solution(String[] board) {
        int w = board[0].length(), start = String.join("", board).indexOf('R');
        Map<Integer, Integer> slides = new HashMap<>(Map.of(start, 0));
        List<Integer> order = new ArrayList<>(List.of(start));
        for (int i = 0; i < order.size(); i++) {
            int at = order.get(i);
            for (int[] d : new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
                int x = at / w + d[0], y = at % w + d[1], end = at;
                for (; x >= 0 && y >= 0 && x < board.length && y < w; x += d[0], y += d[1]) {
                    if (board[x].charAt(y) == 'D') break;
                    if (board[x].charAt(y) == 'G') return slides.get(at) + 1;
                    end = x * w + y;
                }
                if (slides.putIfAbsent(end, slides.get(at) + 1) == null) order.add(end);
            }
        }
        return -1;
    }
}
