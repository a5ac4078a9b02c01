package study.week3;

import java.util.ArrayDeque;
import java.util.Scanner;

/* The public class Main of a judge is not needed here. */
class Room {
    int row, col, broken;

    Room(int row, int col, int broken) {
        this.row = row;
        this.col = col;
        this.broken = broken;
    }
}

public class Boj1261 {
    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        int cols = scanner.nextInt(), rows = scanner.nextInt();
        char[][] rooms = new char[rows][];
        for (int row = 0; row < rows; row++) rooms[row] = scanner.next().toCharArray();
        ArrayDeque<Room> deque = new ArrayDeque<>();
        Room room = new Room(0, 0, 0);
        for (; room.row < rows - 1 || room.col < cols - 1; room = deque.poll()) {
            for (int side = 1; side < 9; side += 2) {
                int row = room.row + side / 3 - 1, col = room.col + side % 3 - 1;
                if (row < 0 || row == rows || col < 0 || col == cols) continue;
                if (rooms[row][col] == '0') deque.addFirst(new Room(row, col, room.broken));
                if (rooms[row][col] == '1') deque.addLast(new Room(row, col, room.broken + 1));
                rooms[row][col] = '}';
            }
        }
        System.out.println(room.broken);
    }
}
