package grader_helper;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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
    private static final int[] CHOICES = new int[MOST_SITES];
    private static final boolean[] REACHED = new boolean[MOST_SITES];
    private static long fuel;
    private static Loader loader;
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
        }
    }

    /** Loads the program's classes apart, so that their static fields can start anew. */
    private static final class Loader extends ClassLoader {
        private final List<Class<?>> loaded = new ArrayList<>();

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            String folder = System.getProperty("java.class.path").split(":")[0];
            File file = new File(folder, name.replace('.', '/').concat(".class"));
            if (name.startsWith(GraderTrial.class.getName()) || !file.isFile()) {
                return super.loadClass(name, resolve);
            }
            Class<?> found = findLoadedClass(name);
            if (found == null) {
                try {
                    byte[] code = Files.readAllBytes(file.toPath());
                    found = defineClass(name, code, 0, code.length);
                    loaded.add(found);
                } catch (IOException error) {
                    throw new ClassNotFoundException(name, error);
                }
            }
            return found;
        }

        boolean keepsState() {
            for (Class<?> each : loaded) {
                for (Field field : each.getDeclaredFields()) {
                    int modifiers = field.getModifiers();
                    boolean isPlain = field.getType().isPrimitive() || field.getType() == String.class;
                    if (Modifier.isStatic(modifiers) && !(Modifier.isFinal(modifiers) && isPlain)) {
                        return true;
                    }
                }
            }
            return false;
        }
    }

    private static int runProgram(String[] words) {
        try {
            Method start = loader.loadClass(words[0]).getDeclaredMethod("main", String[].class);
            start.setAccessible(true);
            start.invoke(null, (Object) Arrays.copyOfRange(words, 1, words.length));
            return 0;
        } catch (InvocationTargetException error) {
            return error.getCause() instanceof End ? ((End) error.getCause()).how : CRASHED;
        } catch (ReflectiveOperationException | LinkageError | End error) {
            return CRASHED;
        }
    }

    public static void main(String[] words) throws IOException {
        List<String> plan = Files.readAllLines(Paths.get(".grader-plan"));
        try (OutputStream results = new FileOutputStream(".grader-results", true)) {
            for (int line = 1; line + 1 < plan.size(); line += 2) {
                results.write(runTrial(words, plan.get(line).split(" "), plan.get(line + 1).split(" ")));
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private static byte[] runTrial(String[] words, String[] head, String[] choices) throws IOException {
        Arrays.fill(CHOICES, 0);
        Arrays.fill(REACHED, false);
        for (int at = 0; at + 1 < choices.length; at += 2) {
            CHOICES[Integer.parseInt(choices[at]) % MOST_SITES] = Integer.parseInt(choices[at + 1]);
        }
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream(Files.readAllBytes(Paths.get(".grader-input-".concat(head[0])))));
        System.setOut(new PrintStream(printed, true, "UTF-8"));
        System.setErr(new PrintStream(new ByteArrayOutputStream()));
        boolean loadsAgain = loader == null || loader.keepsState();
        loader = loadsAgain ? new Loader() : loader;
        fuel = Long.parseLong(head[1]);

        StringBuilder record = new StringBuilder().append(runProgram(words));
        int length = Math.min(printed.size(), Integer.parseInt(head[2]));
        record.append(' ').append(Long.parseLong(head[1]) - fuel);
        record.append(' ').append(loadsAgain ? LOADING : 0).append(' ').append(length);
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
