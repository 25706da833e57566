package grader_harness;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runners.Parameterized;
import org.junit.runners.Suite;

/** Runs one class's tests with JUnit 4, which also runs JUnit 3's, and reports each as it ends. */
public final class GraderJUnit4 extends RunListener {
    /** The test that JUnit makes up for a class that it cannot run. */
    private static final String UNRUNNABLE = "initializationError";

    private final GraderResults results;
    /** Tests whose parameters print alike have equal descriptions. They run in this order. */
    private final Map<Description, Deque<GraderResults.Test>> waiting = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Set<String> chosen = new HashSet<>();
    private GraderResults.Test running;
    private Throwable error;
    private boolean isSkipped;

    private GraderJUnit4(GraderResults results) {
        this.results = results;
    }

    public static void main(String[] words) throws IOException, InterruptedException {
        GraderResults results = new GraderResults();
        runAll(results);
        results.finish();
    }

    /** A test runs once, though a suite lists its class. The suite goes first, since it may set things up. */
    static void runAll(GraderResults results) {
        List<Class<?>> classes = results.program.testClasses();
        classes.sort(Comparator.comparing(type -> !isSuite(type)));
        Set<String> taken = new HashSet<>();
        for (Class<?> type : classes) {
            boolean isWanted = results.wanted.isEmpty() || results.wanted.stream().anyMatch(inClass(type.getName()));
            if (type.isAnnotationPresent(org.junit.Ignore.class)) {
                results.skipParent(type.getName(), type.getSimpleName());
            } else if (isSuite(type) || isWanted && hasTests(type)) {
                new GraderJUnit4(results).run(Request.aClass(type).getRunner(), taken);
            }
        }
    }

    private static boolean isSuite(Class<?> type) {
        RunWith with = type.getAnnotation(RunWith.class);
        if (with == null || with.value() == org.junit.runners.AllTests.class) {
            return Arrays.stream(type.getMethods()).anyMatch(it -> it.getName().equals("suite")
                    && junit.framework.Test.class.isAssignableFrom(it.getReturnType()));
        }
        return Suite.class.isAssignableFrom(with.value()) && !Parameterized.class.isAssignableFrom(with.value());
    }

    /** A test that is not public is JUnit's to complain of. */
    private static boolean hasTests(Class<?> type) {
        boolean isOld = junit.framework.TestCase.class.isAssignableFrom(type)
                && Arrays.stream(type.getMethods()).anyMatch(it -> it.getName().startsWith("test"));
        boolean isMarked = false;
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            isMarked |= Arrays.stream(each.getDeclaredMethods()).anyMatch(it -> it.isAnnotationPresent(org.junit.Test.class)
                    || it.isAnnotationPresent(org.junit.experimental.theories.Theory.class));
        }
        return !Modifier.isAbstract(type.getModifiers()) && (isMarked || isOld);
    }

    private static Predicate<String> inClass(String name) {
        return id -> id.endsWith("(" + name + ")");
    }

    private static List<Description> testsIn(Description parent) {
        List<Description> tests = new ArrayList<>();
        if (parent.isTest() && parent.getMethodName() != null) {
            tests.add(parent);
        }
        parent.getChildren().forEach(child -> tests.addAll(testsIn(child)));
        return tests;
    }

    private void run(Runner runner, Set<String> taken) {
        Set<Description> kept = new HashSet<>();
        for (Description described : testsIn(runner.getDescription())) {
            GraderResults.Test test = testOf(described);
            waiting.computeIfAbsent(described, it -> new ArrayDeque<>()).add(test);
            if ((results.isWanted(test.id) || described.getMethodName().equals(UNRUNNABLE)) && taken.add(test.id)) {
                kept.add(described);
                chosen.add(test.id);
            }
        }
        Filter filter = new Filter() {
            @Override
            public boolean shouldRun(Description parent) {
                return testsIn(parent).stream().anyMatch(kept::contains);
            }

            @Override
            public String describe() {
                return "the wanted tests";
            }
        };
        try {
            if (!kept.isEmpty()) {
                filter.apply(runner);
                JUnitCore core = new JUnitCore();
                core.addListener(this);
                core.run(runner);
            }
        } catch (NoTestsRemainException none) {
            results.endParent(chosen::contains, none, false);
        }
    }

    /** Whatever a runner adds to a method's name, such as a parameter's value, gives way to a count. */
    private GraderResults.Test testOf(Description described) {
        String shown = described.getMethodName();
        String method = shown.replaceFirst("(?s)^(?:(\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*).*|.*\\((\\w+)\\)|.*)$", "$1$2");
        String place = "(" + described.getClassName() + ")";
        int earlier = counts.merge(method + place, 1, Integer::sum) - 1;
        String name = shown.equals(method) ? method : method + "[" + earlier + "]";
        // A kit of format 1 may know it by the text.
        boolean isKnownByText = !shown.matches(".*\\[\\d+]") && results.wanted.contains(shown + place);
        GraderResults.Test test = new GraderResults.Test((isKnownByText ? shown : name) + place, name);
        if (!shown.equals(name)) {
            test.describe(shown);
        }
        GraderMarks.read(test, described.getAnnotations(), described.getTestClass());
        return test;
    }

    private GraderResults.Test next(Description described) {
        GraderResults.Test test = waiting.getOrDefault(described, new ArrayDeque<>()).poll();
        return test == null ? testOf(described) : test;
    }

    @Override
    public void testStarted(Description described) {
        running = UNRUNNABLE.equals(described.getMethodName()) ? null : next(described);
        error = null;
        isSkipped = false;
        results.start(running);
    }

    @Override
    public void testFailure(Failure failure) {
        if (running == null) {
            results.endParent(heldBy(failure.getDescription()), failure.getException(), false);
        } else if (error == null || isSkipped) {
            error = failure.getException();
            isSkipped = false;
        }
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        if (running == null) {
            results.endParent(heldBy(failure.getDescription()), failure.getException(), true);
            results.skipParent(failure.getDescription().getClassName(), failure.getDescription().getClassName());
        } else if (error == null) {
            error = failure.getException();
            isSkipped = true;
        }
    }

    private Predicate<String> heldBy(Description parent) {
        Set<String> classes = new HashSet<>(Set.of(parent.getClassName()));
        testsIn(parent).forEach(test -> classes.add(test.getClassName()));
        return id -> classes.stream().anyMatch(name -> inClass(name).test(id));
    }

    @Override
    public void testIgnored(Description described) {
        if (described.getMethodName() != null) {
            results.end(next(described), null, true);
        }
    }

    @Override
    public void testFinished(Description described) {
        if (running != null) {
            results.end(running, error, isSkipped);
        }
        running = null;
    }
}
