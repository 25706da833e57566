package grader_helper;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs many versions of a program in one process. run/trial.rs describes the plan that it reads and
 * the results that it writes.
 */
public final class GraderTrial {
    private static final int CRASHED = -1;
    private static final int ENDLESS = -2;
    private static final int MOST_SITES = 8192;
    /** About how many microseconds it takes to load a program's classes again. */
    private static final int LOADING = 1200;
    /** The same for JUnit 4's and JUnit 5's own runner: to start, and for each test. */
    private static final int[][] RUNNER = {{200_000, 2500}, {600_000, 8000}};
    private static final String FOLDER = System.getProperty("java.class.path").split(":")[0];
    private static final Map<String, byte[]> FILES = new HashMap<>();
    private static final Map<String, DirectTest> TESTS = new HashMap<>();
    private static final Typed TYPED = new Typed();
    private static final int[] CHOICES = new int[MOST_SITES];
    private static final boolean[] REACHED = new boolean[MOST_SITES];
    private static long fuel;
    private static Loader loader;
    /** The first that was thrown in this run. A test's runner would hide it. */
    private static End ended;
    private static boolean hasRunnerStarted;
    public static int picked;

    private GraderTrial() {}

    public static int pick(int site) {
        REACHED[site % MOST_SITES] = true;
        picked = CHOICES[site % MOST_SITES];
        return picked;
    }

    public static void step() {
        if (--fuel < 0) {
            throw new End(ENDLESS);
        }
    }

    public static void exit(int status) {
        throw new End(status & 255);
    }

    /** Ends a run. `catch (Exception e)` does not catch it. */
    private static final class End extends Error {
        private static final long serialVersionUID = 1;
        private final int how;

        End(int how) {
            super(null, null, false, false);
            this.how = how;
            ended = ended == null ? this : ended;
        }
    }

    /** The one stream for all runs, since Java 25's `IO` keeps the first that it meets. */
    private static final class Typed extends ByteArrayInputStream {
        private Method readLine;

        Typed() {
            super(new byte[0]);
            try {
                readLine = Class.forName("java.lang.IO").getMethod("readln");
            } catch (ReflectiveOperationException older) {
                readLine = null;
            }
        }

        void startWith(byte[] bytes) throws ReflectiveOperationException {
            System.setIn(this);
            count = 0;
            while (readLine != null && readLine.invoke(null) != null) {
                continue;
            }
            buf = bytes;
            pos = 0;
            count = bytes.length;
        }
    }

    /** Null if there is no such file. */
    private static byte[] contents(File file) throws IOException {
        if (!FILES.containsKey(file.getPath())) {
            FILES.put(file.getPath(), file.isFile() ? Files.readAllBytes(file.toPath()) : null);
        }
        return FILES.get(file.getPath());
    }

    /** Loads the program's classes apart, so that their static fields can start anew. */
    private static final class Loader extends ClassLoader {
        private final List<Class<?>> unexamined = new ArrayList<>();

        Loader() throws IOException {
            byte[] tests = contents(new File(FOLDER, "grader_harness/tests.txt"));
            for (String name : new String(tests == null ? new byte[0] : tests, "UTF-8").split("\n")) {
                setClassAssertionStatus(name, true);
            }
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            try {
                Class<?> found = findLoadedClass(name);
                boolean isDriver = name.startsWith(GraderTrial.class.getName()) || name.startsWith("grader_harness.");
                byte[] code = isDriver ? null : contents(new File(FOLDER, name.replace('.', '/').concat(".class")));
                if (found == null && code != null) {
                    found = defineClass(name, code, 0, code.length);
                    unexamined.add(found);
                }
                return found == null ? super.loadClass(name, resolve) : found;
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }

        boolean keepsState() {
            while (!unexamined.isEmpty()) {
                for (Field field : unexamined.remove(0).getDeclaredFields()) {
                    int modifiers = field.getModifiers();
                    boolean isPlain = field.getType().isPrimitive() || field.getType() == String.class
                            || field.isSynthetic() || field.isEnumConstant();
                    if (Modifier.isStatic(modifiers) && !(Modifier.isFinal(modifiers) && isPlain)) {
                        return true;
                    }
                }
            }
            return false;
        }
    }

    /** A JUnit test that is only methods to call in turn, which is far quicker than JUnit's runner. */
    private static final class DirectTest {
        /** The annotations of JUnit 4 and of JUnit 5, in the order in which their methods run. */
        private static final List<String> STAGES = Arrays.asList("BeforeClass", "BeforeAll", "Before",
                "BeforeEach", "Test", "Test", "After", "AfterEach", "AfterClass", "AfterAll");
        private static final List<String> IDLE = Arrays.asList("DisplayName", "FixMethodOrder", "TestMethodOrder",
                "Order", "Tag", "Category", "Timeout", "GradedTest", "Deprecated");
        private final List<Method> methods = new ArrayList<>();
        private String className;
        private Method test;
        private String expected = "org.junit.Test$None";
        private boolean isPossible;

        DirectTest(String id) throws ReflectiveOperationException {
            String[] words = id.replace("[engine:junit-jupiter]/[class:", "").replace("]/[method:", "(").split("\\(");
            boolean isJupiter = id.startsWith("[");
            isPossible = isJupiter ? id.endsWith("()]") && !words[0].contains("]") : !id.contains("[");
            if (isPossible) {
                className = isJupiter ? words[0] : words[1].replace(")", "");
                for (int stage = isJupiter ? 1 : 0; stage < STAGES.size(); stage += 2) {
                    addStage(stage, words[isJupiter ? 1 : 0]);
                }
                isPossible &= test != null;
            }
        }

        private void addStage(int stage, String name) throws ReflectiveOperationException {
            int start = methods.size();
            for (Class<?> type = loader.loadClass(className); type != Object.class; type = type.getSuperclass()) {
                isPossible &= type.getInterfaces().length == 0;
                annotationOf(type, "");
                for (Field field : type.getDeclaredFields()) {
                    isPossible &= field.getAnnotations().length == 0 || field.getType().getName().endsWith(".Timeout");
                }
                for (Method method : type.getDeclaredMethods()) {
                    boolean isTest = STAGES.get(stage).equals("Test");
                    boolean isOtherTest = !method.getName().equals(name) && isTest(method);
                    Annotation mark = isOtherTest ? null : annotationOf(method, STAGES.get(stage));
                    if (mark != null && !(isTest && test != null)) {
                        isPossible &= method.getParameterCount() == 0;
                        methods.add(stage < STAGES.indexOf("Test") ? start : methods.size(), method);
                        test = isTest ? method : test;
                        if (mark.annotationType().getName().equals("org.junit.Test")) {
                            expected = ((Class<?>) mark.annotationType().getMethod("expected").invoke(mark)).getName();
                        }
                    }
                }
            }
        }

        private static boolean isTest(Method method) {
            for (Annotation each : method.getAnnotations()) {
                if (each.annotationType().getName().startsWith("org.junit.") && each.annotationType().getName().contains("Test")) {
                    return true;
                }
            }
            return false;
        }

        /** Any that is not known leaves the test to JUnit. */
        private Annotation annotationOf(AnnotatedElement element, String wanted) {
            Annotation found = null;
            for (Annotation each : element.getAnnotations()) {
                String name = each.annotationType().getSimpleName();
                isPossible &= STAGES.contains(name) || IDLE.contains(name);
                found = name.equals(wanted) ? each : found;
            }
            return found;
        }

        /** What it failed with, or null. */
        Throwable run() throws ReflectiveOperationException {
            Object instance = null;
            Throwable failure = null;
            for (Method method : methods) {
                boolean isTest = method == test;
                if (failure != null && methods.indexOf(method) <= methods.indexOf(test)) {
                    continue;
                }
                try {
                    Class<?> type = loader.loadClass(method.getDeclaringClass().getName());
                    if (instance == null && !Modifier.isStatic(method.getModifiers())) {
                        instance = instanceOf(loader.loadClass(className));
                    }
                    Method current = type == method.getDeclaringClass() ? method : type.getDeclaredMethod(method.getName());
                    current.setAccessible(true);
                    current.invoke(instance);
                    failure = isTest && !expected.endsWith("$None") ? new AssertionError("Nothing was thrown.") : failure;
                } catch (InvocationTargetException error) {
                    boolean isExpected = isTest && !expected.endsWith("$None") && loader.loadClass(expected).isInstance(error.getCause());
                    failure = failure != null || isExpected ? failure : error.getCause();
                }
            }
            return failure;
        }
    }

    private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** From Java 25, `main` need not be static, or take arguments. */
    private static void runMain(String[] words) throws ReflectiveOperationException {
        Class<?> type = loader.loadClass(words[0]);
        Method start;
        try {
            start = type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException newer) {
            start = type.getDeclaredMethod("main");
        }
        start.setAccessible(true);
        Object[] arguments = {Arrays.copyOfRange(words, 1, words.length)};
        Object instance = Modifier.isStatic(start.getModifiers()) ? null : instanceOf(type);
        start.invoke(instance, Arrays.copyOf(arguments, start.getParameterCount()));
    }

    /** Reports as model/suite.rs describes. Returns the overhead. */
    private static int runTest(String[] words, String[] request, OutputStream report) throws ReflectiveOperationException, IOException {
        if (!TESTS.containsKey(request[1])) {
            TESTS.put(request[1], new DirectTest(request[1]));
        }
        DirectTest test = TESTS.get(request[1]);
        if (test.isPossible) {
            Throwable failure = test.run();
            String outcome = failure == null ? "passed" : failure instanceof AssertionError ? "failed" : "error";
            String message = failure == null ? "" : failure instanceof AssertionError ? failure.getMessage() : failure.toString();
            String line = request[0] + " {\"id\":" + json(request[1]) + ",\"outcome\":" + json(outcome)
                    + ",\"message\":" + json(message == null ? "" : message) + "}\n";
            report.write(line.getBytes(StandardCharsets.UTF_8));
            return 0;
        }
        System.setProperty("grader.trial", "");
        runMain(words);
        report.write(Files.readAllBytes(Paths.get(".grader-tests")));
        Files.delete(Paths.get(".grader-tests"));
        int[] costs = RUNNER[words[0].endsWith("4") ? 0 : 1];
        int starting = hasRunnerStarted ? 0 : costs[0];
        hasRunnerStarted = true;
        return starting + costs[1];
    }

    private static String json(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char c : text.substring(0, Math.min(text.length(), 1000)).toCharArray()) {
            json.append(c == '"' || c == '\\' ? "\\" : "").append(c < ' ' ? ' ' : c);
        }
        return json.append('"').toString();
    }

    public static void main(String[] words) throws IOException, ReflectiveOperationException {
        List<String> plan = Files.readAllLines(Paths.get(".grader-plan"));
        try (OutputStream results = new FileOutputStream(".grader-results", true)) {
            for (int line = 1; line + 1 < plan.size(); line += 2) {
                results.write(runTrial(words, plan.get(line).split(" "), plan.get(line + 1).split(" ")));
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private static byte[] runTrial(String[] words, String[] head, String[] choices) throws IOException, ReflectiveOperationException {
        Arrays.fill(CHOICES, 0);
        Arrays.fill(REACHED, false);
        for (int at = 0; at + 1 < choices.length; at += 2) {
            CHOICES[Integer.parseInt(choices[at]) % MOST_SITES] = Integer.parseInt(choices[at + 1]);
        }
        boolean isSuite = words[0].startsWith("grader_harness.GraderJUnit");
        byte[] input = contents(new File(".grader-input-".concat(head[0])));
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        TYPED.startWith(input);
        System.setOut(new PrintStream(isSuite ? new ByteArrayOutputStream() : printed, true, "UTF-8"));
        System.setErr(new PrintStream(new ByteArrayOutputStream()));
        boolean loadsAgain = loader == null || loader.keepsState();
        loader = loadsAgain ? new Loader() : loader;
        Thread.currentThread().setContextClassLoader(loader);
        fuel = Long.parseLong(head[1]);
        ended = null;

        int end = 0;
        int overhead = loadsAgain ? LOADING : 0;
        try {
            if (isSuite) {
                overhead += runTest(words, new String(input, StandardCharsets.UTF_8).split("\n"), printed);
            } else {
                runMain(words);
            }
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | End error) {
            end = CRASHED;
        }
        StringBuilder record = new StringBuilder().append(ended == null ? end : ended.how);
        int length = Math.min(printed.size(), Integer.parseInt(head[2]));
        record.append(' ').append(Long.parseLong(head[1]) - fuel);
        record.append(' ').append(overhead).append(' ').append(length);
        for (int site = 0; head[3].equals("1") && site < MOST_SITES; site++) {
            if (REACHED[site]) {
                record.append(' ').append(site);
            }
        }
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.write(record.append('\n').toString().getBytes(StandardCharsets.US_ASCII));
        whole.write(printed.toByteArray(), 0, length);
        return whole.toByteArray();
    }
}
