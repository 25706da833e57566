package grader_helper;

import java.io.PrintStream;
import java.util.Random;

/** Stands in for the library, so that random numbers repeat and an uncaught exception shows. */
public final class GraderHelper {
    public static final Random SHARED = new Random(System.getenv("GRADER_SALT").hashCode());
    private static final PrintStream STDERR = System.err;
    private static final PrintStream UNCLOSED = new PrintStream(STDERR, true) {
        @Override
        public void close() {
            flush();
        }
    };

    private GraderHelper() {}

    /** Stands for System.err wherever the program could close it. */
    public static PrintStream err() {
        return System.err == STDERR ? UNCLOSED : System.err;
    }

    public static void setErr(PrintStream stream) {
        System.setErr(stream);
        showUncaught();
    }

    public static void setDefaultUncaughtExceptionHandler(Thread.UncaughtExceptionHandler handler) {
        Thread.setDefaultUncaughtExceptionHandler(handler);
        showUncaught();
    }

    /** The program's own handler comes first, and may exit with a status of its choice. */
    private static void showUncaught() {
        Thread current = Thread.currentThread();
        if (current.getUncaughtExceptionHandler() != current.getThreadGroup()) {
            return;
        }
        current.setUncaughtExceptionHandler((thread, error) -> {
            thread.getThreadGroup().uncaughtException(thread, error);
            if (System.err != STDERR || Thread.getDefaultUncaughtExceptionHandler() != null) {
                STDERR.print("Exception in thread \"" + thread.getName() + "\" ");
                error.printStackTrace(STDERR);
            }
        });
    }
}
