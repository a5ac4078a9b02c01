import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.List;

/**
 * Calls a learner's method, in Java or Kotlin: CLASS METHOD KINDS CHANGED ARGUMENTS ANSWER. Judges
 * give a grid as arrays or as lists, so the method's own types say how to read its arguments.
 */
public class GridwayDriver {
    static byte[] numbers;
    static int at;

    static long readNumber() {
        int start = at;
        while (numbers[at] > ' ') at++;
        return Long.parseLong(new String(numbers, start, at++ - start));
    }

    /** A list or a string comes as its length, then its items. */
    static Object read(Type type) {
        if (type instanceof WildcardType) return read(((WildcardType) type).getUpperBounds()[0]);
        long first = readNumber();
        if (type instanceof ParameterizedType) {
            Type item = ((ParameterizedType) type).getActualTypeArguments()[0];
            List<Object> items = new ArrayList<>();
            while (items.size() < first) items.add(read(item));
            return items;
        }
        if (type == String.class) {
            StringBuilder text = new StringBuilder();
            while (text.length() < first) text.append((char) readNumber());
            return text.toString();
        }
        Class<?> item = ((Class<?>) type).getComponentType();
        if (item != null) {
            Object items = Array.newInstance(item, (int) first);
            for (int i = 0; i < first; i++) Array.set(items, i, read(item));
            return items;
        }
        if (type == char.class || type == Character.class) return (char) first;
        if (type == long.class || type == Long.class) return first;
        return (int) first;
    }

    static void write(Object value, StringBuilder json) {
        if (value instanceof List) value = ((List<?>) value).toArray();
        if (value instanceof String || value instanceof Character) {
            json.append('"').append(value).append('"');
        } else if (value != null && value.getClass().isArray()) {
            json.append('[');
            for (int i = 0; i < Array.getLength(value); i++) {
                write(Array.get(value, i), i == 0 ? json : json.append(','));
            }
            json.append(']');
        } else {
            json.append(value);
        }
    }

    /** A helper may share its name, but is seldom public. */
    static Method find(Class<?> owner, String name, int count) throws NoSuchMethodException {
        Method found = null;
        for (Method method : owner.getDeclaredMethods()) {
            boolean fits = method.getName().equals(name) && method.getParameterCount() == count;
            if (fits && (found == null || Modifier.isPublic(method.getModifiers()))) found = method;
        }
        if (found == null) throw new NoSuchMethodException(name + " with " + count + " arguments");
        found.setAccessible(true);
        return found;
    }

    public static void main(String[] words) throws Throwable {
        try (InputStream file = new FileInputStream(words[4])) {
            numbers = new byte[file.available()];
            new DataInputStream(file).readFully(numbers);
        }
        Class<?> owner = Class.forName(words[0].isEmpty() ? "Solution" : words[0]);
        Object[] arguments = new Object[words[2].split(",").length];
        Method method = find(owner, words[1], arguments.length);
        Type[] types = method.getGenericParameterTypes();
        for (int i = 0; i < arguments.length; i++) arguments[i] = read(types[i]);
        Constructor<?> constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        Object answer;
        try {
            answer = method.invoke(constructor.newInstance(), arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
        StringBuilder json = new StringBuilder();
        write(words[3].isEmpty() ? answer : arguments[Integer.parseInt(words[3])], json);
        try (PrintStream file = new PrintStream(words[5])) {
            file.println(json);
        }
    }
}
