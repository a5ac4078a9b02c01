import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;

/** Calls a learner's method. A list or a string comes as its length, then its items. */
public class GridwayDriver {
    static byte[] numbers;
    static int at;

    static int readInteger() {
        int start = at;
        while (numbers[at] > ' ') at++;
        return Integer.parseInt(new String(numbers, start, at++ - start));
    }

    static int[] readList() {
        int[] items = new int[readInteger()];
        for (int i = 0; i < items.length; i++) items[i] = readInteger();
        return items;
    }

    static int[][] readMatrix() {
        int[][] rows = new int[readInteger()][];
        for (int i = 0; i < rows.length; i++) rows[i] = readList();
        return rows;
    }

    static String[] readStrings() throws IOException {
        String[] rows = new String[readInteger()];
        for (int i = 0; i < rows.length; i++) {
            byte[] letters = new byte[readInteger()];
            for (int j = 0; j < letters.length; j++) letters[j] = (byte) readInteger();
            rows[i] = new String(letters, "UTF-8");
        }
        return rows;
    }

    public static void main(String[] paths) throws Throwable {
        try (InputStream file = new FileInputStream(paths[0])) {
            numbers = new byte[file.available()];
            new java.io.DataInputStream(file).readFully(numbers);
        }
        Object answer = GRIDWAY_CALL;
        try (PrintStream file = new PrintStream(paths[1])) {
            file.println(answer);
        }
    }
}
