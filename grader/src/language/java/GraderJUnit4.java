package grader_harness;

import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Set;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs tests with JUnit 4, and reports each as it ends. */
public final class GraderJUnit4 extends RunListener {
    private Throwable error;
    private boolean isSkipped;

    @Override
    public void testStarted(Description test) {
        error = null;
        isSkipped = false;
    }

    @Override
    public void testFailure(Failure failure) {
        if (failure.getDescription().getMethodName() == null) {
            GraderShow.report("", "", "error", failure.getException(), "");
        } else if (error == null) {
            error = failure.getException();
        }
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        isSkipped = true;
    }

    @Override
    public void testFinished(Description test) throws ReflectiveOperationException {
        String more = "";
        // Gradescope's @GradedTest.
        for (Annotation note : test.getAnnotations()) {
            Class<?> type = note.annotationType();
            if (type.getSimpleName().equals("GradedTest")) {
                more = ", \"weight\": " + type.getMethod("max_score").invoke(note)
                        + ", \"description\": " + GraderShow.json(type.getMethod("name").invoke(note).toString())
                        + ", \"hidden\": " + !type.getMethod("visibility").invoke(note).equals("visible");
            }
        }
        String outcome = isSkipped ? "skipped" : GraderShow.outcomeOf(error);
        GraderShow.report(idOf(test), test.getMethodName(), outcome, error, more);
    }

    private static String idOf(Description test) {
        return test.getDisplayName().replace('\n', ' ');
    }

    private static boolean hasTests(Class<?> type) {
        Method[] methods = type.getMethods();
        boolean isMarked = Arrays.stream(methods).anyMatch(it -> it.isAnnotationPresent(org.junit.Test.class));
        boolean isOld = junit.framework.TestCase.class.isAssignableFrom(type);
        return !Modifier.isAbstract(type.getModifiers()) && (isMarked || isOld);
    }

    public static void main(String[] words) throws IOException, ClassNotFoundException {
        Set<String> wanted = GraderShow.wantedTests();
        Filter filter = new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                return wanted.isEmpty() || wanted.contains(idOf(test)) || test.getChildren().stream().anyMatch(this::shouldRun);
            }

            @Override
            public String describe() {
                return "the wanted tests";
            }
        };
        JUnitCore core = new JUnitCore();
        core.addListener(new GraderJUnit4());
        for (String name : GraderShow.testClasses()) {
            Class<?> type = Class.forName(name, false, GraderJUnit4.class.getClassLoader());
            boolean holdsOthers = type.isAnnotationPresent(RunWith.class) && type.getClasses().length > 0;
            if ((hasTests(type) || holdsOthers) && filter.shouldRun(Request.aClass(type).getRunner().getDescription())) {
                core.run(Request.aClass(type).filterWith(filter));
            }
        }
        Runtime.getRuntime().halt(0);
    }
}
