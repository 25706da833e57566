package grader_harness;

import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** What the driver of calls reads and prints. model/call.rs describes it. */
public final class GraderShow {
    private GraderShow() {}

    /** The calls, by their numbers. */
    public interface Calls {
        void make(int number) throws Throwable;
    }

    /** A call that has a value. */
    public interface Valued {
        Object get() throws Throwable;
    }

    /** A call of a void method. */
    public interface Void {
        void run() throws Throwable;
    }

    public static void serve(Calls calls) throws Throwable {
        String[] request = readLine().split(" ");
        readLine();
        try {
            calls.make(Integer.parseInt(request[0]));
        } catch (Exception | AssertionError error) {
            if (!request[1].contains("c")) {
                throw error;
            }
            StringJoiner names = new StringJoiner(" ");
            for (Class<?> type = error.getClass(); type != Object.class; type = type.getSuperclass()) {
                names.add(type.getSimpleName());
            }
            record("raised", names + ": " + Optional.ofNullable(error.getMessage()).orElse(""));
        }
    }

    private static String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c = System.in.read(); c != -1 && c != '\n'; c = System.in.read()) {
            line.append((char) c);
        }
        return line.toString();
    }

    /** A trial replaces System.out for each run, so a call prints to whatever that is. */
    private static void record(String word, String text) {
        System.out.print("\u001e" + word + " " + text.replace('\n', ' ') + "\n");
        System.out.flush();
    }

    public static void begin() {
        record("calling", "loose");
    }

    public static void call(Valued call) throws Throwable {
        value("returned", call.get());
    }

    public static void call(Void call) throws Throwable {
        call.run();
        record("returned", "");
    }

    public static void value(String word, Object value) {
        record(word, shown(value, 0));
    }

    private static String shown(Object value, int depth) {
        if (depth > 50) {
            return "<too deep>";
        } else if (value instanceof CharSequence || value instanceof Character) {
            return quoted(value.toString(), value instanceof Character ? '\'' : '"');
        } else if (value instanceof Optional) {
            return ((Optional<?>) value).map(it -> "Optional.of(" + shown(it, depth + 1) + ")").orElse("Optional.empty()");
        }
        List<String> parts = new ArrayList<>();
        if (value instanceof Map) {
            ((Map<?, ?>) value).forEach((key, it) -> parts.add(shown(key, depth + 1) + ": " + shown(it, depth + 1)));
        } else if (value instanceof Collection) {
            ((Collection<?>) value).forEach(it -> parts.add(shown(it, depth + 1)));
        } else if (value != null && value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                parts.add(shown(Array.get(value, i), depth + 1));
            }
        } else {
            return String.valueOf(value).replaceFirst("^([\\w.$]+)@[0-9a-f]+$", "<a $1>");
        }
        String all = String.join(", ", parts);
        return value instanceof Map || value instanceof Set ? "{" + all + "}" : "[" + all + "]";
    }

    private static String quoted(String text, char quote) {
        StringBuilder out = new StringBuilder().append(quote);
        for (char c : text.toCharArray()) {
            if (c == '\n') {
                out.append("\\n");
            } else if (c < ' ') {
                out.append(String.format("\\u%04x", (int) c));
            } else {
                out.append(c == quote || c == '\\' ? "\\" : "").append(c);
            }
        }
        return out.append(quote).toString();
    }
}
