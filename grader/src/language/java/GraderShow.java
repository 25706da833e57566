package grader_harness;

import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** What the drivers of calls and of tests read and print. model/call.rs and model/suite.rs describe it. */
public final class GraderShow {
    private static final PrintStream OUT = System.out;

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

    /** The ids of the tests to run. None stands for all. */
    static Set<String> wantedTests() throws IOException {
        return new String(System.in.readAllBytes(), StandardCharsets.UTF_8).lines().skip(1).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    static List<String> testClasses() throws IOException {
        String folder = System.getProperty("java.class.path").split(":")[0];
        return Files.readAllLines(Paths.get(folder, "grader_harness", "tests.txt"));
    }

    /** A test may have replaced System.out, to read what the program prints. `more` are further keys in JSON. */
    static void report(String id, String name, String outcome, Throwable error, String more) {
        String json = "{\"id\": " + json(id) + ", \"name\": " + json(name) + ", \"outcome\": " + json(outcome) + more;
        if (error != null) {
            StringWriter trace = new StringWriter();
            error.printStackTrace(new PrintWriter(trace));
            String said = outcome.equals("failed") && error.getMessage() != null ? error.getMessage() : error.toString();
            json += ", \"message\": " + json(said) + ", \"trace\": " + json(trace.toString());
            if (outcome.equals("error")) {
                System.err.print("Exception in thread \"main\" " + trace);
            }
        }
        OUT.print("\u001etest " + json + "}\n");
        OUT.flush();
    }

    static String json(String text) {
        return quoted(text, '"');
    }

    static String outcomeOf(Throwable error) {
        return error == null ? "passed" : error instanceof AssertionError ? "failed" : "error";
    }
}
