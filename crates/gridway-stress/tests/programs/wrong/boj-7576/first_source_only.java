// WRONG on purpose: each ripe tomato spreads in full before the next one starts.
import java.io.*;
import java.util.*;

class Tomatoes {
    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
        in.nextToken();
        int w = (int) in.nval;
        in.nextToken();
        int[] day = new int[w * (int) in.nval];
        for (int i = 0; in.nextToken() != StreamTokenizer.TT_EOF; i++) day[i] = (int) in.nval;
        for (int source = 0; source < day.length; source++) {
            if (day[source] != 1) continue;
            Queue<Integer> todo = new LinkedList<>(List.of(source));
            while (!todo.isEmpty()) {
                int at = todo.poll();
                int left = at % w > 0 ? at - 1 : -1, right = at % w < w - 1 ? at + 1 : -1;
                for (int to : new int[] {at - w, at + w, left, right}) {
                    if (to < 0 || to >= day.length || day[to] != 0) continue;
                    day[to] = day[at] + 1;
                    todo.add(to);
                }
            }
        }
        int last = 0;
        for (int d : day) last = d == 0 || last < 0 ? -1 : Math.max(last, d - 1);
        System.out.println(last);
    }
}
