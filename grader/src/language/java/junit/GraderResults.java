package grader_harness;

import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * One run of JUnit: which tests are wanted, and what came of each. model/suite.rs describes the
 * input and the results. No static field leads here, so the program cannot ask for the key.
 */
final class GraderResults {
    private static final int MOST_CHARACTERS = 8000;

    /** None stands for all. */
    final Set<String> wanted;
    final GraderProgram program = new GraderProgram();
    private final String key;
    private final OutputStream file = new FileOutputStream(".grader-tests", true);
    private final PrintStream stderr = System.err;
    private final Map<String, Test> reported = new LinkedHashMap<>();
    private Test running;
    private boolean isOver;

    /** A test, with the keys of its report. */
    static final class Test {
        final String id;
        final Map<String, Object> keys = new LinkedHashMap<>();
        /** Starts the message of a failure that is not the test's own. */
        private String leadIn = "";

        Test(String id, String name) {
            this.id = id;
            keys.put("id", id);
            keys.put("name", name);
        }

        /** Without the addresses that objects with no toString show. */
        void describe(String text) {
            keys.put("description", text.replaceAll("(?<=[\\w;])(\\$\\$Lambda\\S*)?@[0-9a-f]{5,8}\\b", ""));
        }
    }

    GraderResults() throws IOException {
        String request = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        System.in.close();
        System.setIn(new ByteArrayInputStream(new byte[0]));
        key = request.lines().findFirst().orElse("");
        wanted = request.lines().skip(1).collect(Collectors.toCollection(LinkedHashSet::new));
        Runtime.getRuntime().addShutdownHook(new Thread(this::reportExit));
    }

    synchronized void start(Test test) {
        running = test;
    }

    /** `error` is null if it passed. */
    synchronized void end(Test test, Throwable error, boolean isSkipped) {
        running = null;
        // A helper that does not build leaves word of it, since a test may expect or catch what it throws.
        String unbuilt = System.clearProperty("grader.unbuilt");
        error = unbuilt != null && error == null && !isSkipped ? failure(unbuilt) : error;
        String failure = error instanceof AssertionError ? "failed" : "error";
        String outcome = isSkipped ? "skipped" : error == null ? "passed" : failure;
        test.keys.put("outcome", outcome);
        if (error != null) {
            addWords(test, error);
            test.keys.put("shared_state", program.notes("static"));
        }
        // The diagnosis runs one test, and looks for a crash where a program would leave it.
        if (outcome.equals("error") && wanted.size() == 1) {
            stderr.print("Exception in thread \"main\" " + test.keys.get("trace"));
        }
        test.keys.put("tampering", program.notes("tampering"));
        reported.put(test.id, test);
        write(test);
    }

    /**
     * A class or a generator of tests did not succeed. That goes for the tests that it kept from
     * running. If it ran them all, its failure is that of the last.
     */
    synchronized void endParent(Predicate<String> holds, Throwable error, boolean isSkipped) {
        List<Test> blamed = new ArrayList<>();
        unreported().stream().filter(holds).forEach(id -> blamed.add(new Test(id, id)));
        blamed.forEach(test -> test.leadIn = "In the setup before it: ");
        // JUnit 4 refuses a class whose tests have all been taken out, and `finish` says why they were.
        if (String.valueOf(error).contains("No runnable methods") && !program.unbuilt().isEmpty()) {
            return;
        }
        if (blamed.isEmpty() && !isSkipped) {
            Test last = wanted.isEmpty() ? new Test("", "") : null;
            for (Test test : reported.values()) {
                boolean isCase = isWanted(test.id) && !test.keys.get("outcome").equals("skipped");
                last = isCase && holds.test(test.id) ? test : last;
            }
            if (last != null && last.keys.getOrDefault("outcome", "passed").equals("passed")) {
                last.leadIn = last.id.isEmpty() ? "" : "In the teardown after it: ";
                blamed.add(last);
            }
        }
        blamed.forEach(test -> end(test, error, isSkipped));
    }

    /** A whole class or generator is off. An import tells of it by this name. */
    void skipParent(String id, String name) {
        if (wanted.isEmpty()) {
            end(new Test(id, name), null, true);
        }
    }

    boolean isWanted(String id) {
        return wanted.isEmpty() || wanted.contains(id);
    }

    /** Accounts for the tests that JUnit never came to, and ends the process, whatever threads are left. */
    void finish() throws IOException, InterruptedException {
        synchronized (this) {
            isOver = true;
        }
        for (String id : unreported()) {
            String why = program.whyUnbuilt(id).orElse("JUnit finds no such test when it runs with your code.");
            end(new Test(id, id), failure(why), false);
        }
        if (wanted.isEmpty()) {
            GraderMarks.requireRetention(this);
            program.unbuilt().forEach((member, why) -> {
                end(new Test(member, member.substring(member.indexOf('.') + 1)), failure(why), false);
            });
        }
        if (GraderProgram.IS_TRIAL) {
            file.close();
            return;
        }
        List<String> tampering = new ArrayList<>(program.notes("tampering"));
        if (tampering.addAll(GraderEquals.faultsAmong(program.studentClasses()))) {
            reported.values().stream().filter(test -> isWanted(test.id)).forEach(test -> {
                test.keys.put("tampering", tampering);
                write(test);
            });
        }
        Runtime.getRuntime().halt(0);
    }

    private List<String> unreported() {
        return wanted.stream().filter(id -> !reported.containsKey(id)).collect(Collectors.toList());
    }

    /** Between tests, it is known whose fault an exit is only if one test is wanted. */
    private synchronized void reportExit() {
        Test test = running;
        if (test == null && wanted.size() <= 1) {
            String id = wanted.stream().findFirst().orElse("");
            test = new Test(id, id);
        }
        for (StackTraceElement[] frames : Thread.getAllStackTraces().values()) {
            for (int at = 0; at < frames.length && test != null && !isOver; at++) {
                if (frames[at].getClassName().equals("java.lang.Runtime") && frames[at].getMethodName().equals("exit")) {
                    Throwable error = failure("Your code called System.exit, which ends JUnit too. Return from the method instead.");
                    error.setStackTrace(Arrays.copyOfRange(frames, at, frames.length));
                    test.keys.put("ends_run", true);
                    end(test, error, false);
                    return;
                }
            }
        }
    }

    private static Throwable failure(String why) {
        Throwable error = new AssertionError(why);
        error.setStackTrace(new StackTraceElement[0]);
        return error;
    }

    private static void addWords(Test test, Throwable error) {
        StringWriter trace = new StringWriter();
        String said = error.getClass().getName();
        try {
            boolean isAssertion = error instanceof AssertionError && error.getMessage() != null;
            said = isAssertion ? error.getMessage() : String.valueOf(error.toString());
            if (error.getMessage() == null && error.getCause() != null) {
                said += ", caused by " + error.getCause();
            }
            // With assertAll and AssertJ, the first line alone does not say what failed.
            if (said.startsWith("\n") || error.getClass().getSimpleName().contains("Multiple")) {
                said = said.strip().replaceAll("\\s*\n\\s*", " ");
            }
            if (error.getStackTrace().length > 0) {
                error.printStackTrace(new PrintWriter(trace));
            }
        } catch (RuntimeException | StackOverflowError broken) {
            // The exception's class may be the program's own, and fail to give its message.
            trace.append(said);
        }
        test.keys.put("message", test.leadIn + bothEnds(said));
        test.keys.put("trace", bothEnds(trace.toString()));
    }

    /** A trace has its cause at the end. */
    private static String bothEnds(String text) {
        String lines = text.replaceAll("(?m)^\tat (org\\.junit\\.platform|java\\.base/java\\.util\\.stream)\\..*\n", "");
        int half = MOST_CHARACTERS / 2;
        return lines.length() <= MOST_CHARACTERS ? lines
                : lines.substring(0, half) + "\n...\n" + lines.substring(lines.length() - half);
    }

    private void write(Test test) {
        try {
            file.write((key + " " + json(test.keys) + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            error.printStackTrace(stderr);
            Runtime.getRuntime().halt(1);
        }
    }

    private static String json(Object value) {
        if (value instanceof Map) {
            return ((Map<?, ?>) value).entrySet().stream().map(it -> json(it.getKey()) + ":" + json(it.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        } else if (value instanceof Collection) {
            return ((Collection<?>) value).stream().map(GraderResults::json).collect(Collectors.joining(",", "[", "]"));
        } else if (!(value instanceof String)) {
            return String.valueOf(value);
        }
        StringBuilder text = new StringBuilder("\"");
        for (char c : ((String) value).toCharArray()) {
            if (c < ' ' || c == '"' || c == '\\') {
                text.append("\\u").append(Integer.toHexString(0x10000 + c).substring(1));
            } else {
                text.append(c);
            }
        }
        return text.append('"').toString();
    }
}
