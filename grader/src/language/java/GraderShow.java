package grader_harness;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.StringJoiner;

/** Reads the request for a call, and prints its values. model/call.rs describes both. */
public final class GraderShow {
    private static final int DEEPEST = 50;
    private static final int MOST_OBJECTS = 20_000;

    /** Otherwise an object is written by its `toString`. */
    private final boolean byFields;
    private final Set<Object> around = Collections.newSetFromMap(new IdentityHashMap<>());
    private int objects;

    private GraderShow(boolean byFields) {
        this.byFields = byFields;
    }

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
        // A method may close a writer that it has put around System.out.
        System.setOut(new PrintStream(System.out, true, "UTF-8") {
            @Override
            public void close() {
                flush();
            }
        });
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
            if (!isFromProgram(error)) {
                record("slip", "");
            }
        }
    }

    private static boolean isFromProgram(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getModuleName() == null && !frame.getClassName().matches("grader_.*|(.*\\.)?GraderCalls")) {
                return true;
            }
        }
        return false;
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
        record("calling", "loose typed");
    }

    public static void call(Valued call) throws Throwable {
        value("returned", call.get());
    }

    public static void call(Void call) throws Throwable {
        call.run();
        record("returned", "");
    }

    public static void value(String word, Object value) throws IllegalAccessException {
        GraderShow writer = new GraderShow(true);
        record(word, writer.shown(value));
        try {
            if (writer.objects > 0) {
                record("written", new GraderShow(false).shown(value));
            }
        } catch (RuntimeException | StackOverflowError error) {
            // A `toString` that fails is no fault of the value.
        }
    }

    private String shown(Object value) throws IllegalAccessException {
        if (value instanceof CharSequence || value instanceof Character) {
            return quoted(value.toString(), value instanceof Character ? '\'' : '"');
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            return value + (value instanceof Float && Float.isFinite((Float) value) ? "f" : "");
        } else if (around.size() > DEEPEST || objects > MOST_OBJECTS) {
            return "<too much>";
        } else if (!around.add(value)) {
            return "CYCLE";
        }
        String text = compound(value);
        around.remove(value);
        return text;
    }

    private String compound(Object value) throws IllegalAccessException {
        List<String> parts = new ArrayList<>();
        if (value instanceof Optional) {
            Optional<?> optional = (Optional<?>) value;
            return optional.isPresent() ? "Optional.of(" + shown(optional.get()) + ")" : "Optional.empty()";
        } else if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                parts.add(shown(entry.getKey()) + ": " + shown(entry.getValue()));
            }
        } else if (value instanceof PriorityQueue) {
            // Its iterator's order depends on how it was filled.
            for (PriorityQueue<?> rest = new PriorityQueue<>((PriorityQueue<?>) value); !rest.isEmpty(); ) {
                parts.add(shown(rest.poll()));
            }
        } else if (value instanceof Collection) {
            for (Object item : (Collection<?>) value) {
                parts.add(shown(item));
            }
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                parts.add(shown(Array.get(value, i)));
            }
        } else {
            return object(value);
        }
        String all = String.join(", ", parts);
        return value instanceof Map || value instanceof Set ? "{" + all + "}" : "[" + all + "]";
    }

    private String object(Object value) throws IllegalAccessException {
        Class<?> type = value.getClass();
        String name = type.getSimpleName();
        objects++;
        if (!byFields) {
            return String.valueOf(value).replaceFirst("^([\\w.$]+)@[0-9a-f]+$", "<a $1>");
        } else if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        } else if (type.getName().startsWith("java.time.")) {
            return name + "(" + quoted(value.toString(), '"') + ")";
        } else if (type.getModule().isNamed() || name.isEmpty() || type.isSynthetic()) {
            return "<a " + (type.getModule().isNamed() ? name : "function") + ">";
        }
        return name + "(" + String.join(", ", fields(value, type)) + ")";
    }

    /** Those that it inherits come first. The library's classes are closed to reflection. */
    private List<String> fields(Object value, Class<?> type) throws IllegalAccessException {
        if (type.getModule().isNamed()) {
            return new ArrayList<>();
        }
        List<String> parts = fields(value, type.getSuperclass());
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                field.setAccessible(true);
                parts.add(field.getName() + "=" + shown(field.get(value)));
            }
        }
        return parts;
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
