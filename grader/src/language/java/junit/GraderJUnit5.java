package grader_harness;

import java.io.IOException;
import java.io.Reader;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.junit.platform.commons.JUnitException;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests with JUnit 5, and reports each as it ends. A test's id is JUnit's, which counts parameters. */
public final class GraderJUnit5 implements TestExecutionListener {
    private final GraderResults results;
    private TestPlan plan;

    private GraderJUnit5(GraderResults results) {
        this.results = results;
    }

    public static void main(String[] words) throws IOException, InterruptedException, ReflectiveOperationException {
        GraderResults results = new GraderResults();
        LauncherConfig config = LauncherConfig.builder().enableTestExecutionListenerAutoRegistration(false).build();
        try {
            LauncherFactory.create(config).execute(request(results).build(), new GraderJUnit5(results));
        } catch (JUnitException error) {
            results.endParent(id -> id.startsWith("[engine:"), error, false);
        }
        // It is built only for a suite that mentions JUnit 4.
        Optional<Class<?>> older = GraderProgram.load("grader_harness.GraderJUnit4");
        if (older.isPresent()) {
            older.get().getDeclaredMethod("runAll", GraderResults.class).invoke(null, results);
        }
        results.finish();
    }

    private static LauncherDiscoveryRequestBuilder request(GraderResults results) throws IOException {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        for (String name : results.program.notes("settings")) {
            Properties settings = new Properties();
            Path path = GraderProgram.FOLDER.resolve(name);
            try (Reader reader = Files.newBufferedReader(path)) {
                settings.load(reader);
            }
            settings.stringPropertyNames().forEach(key -> request.configurationParameter(key, settings.getProperty(key)));
        }
        // A wanted test may have been taken out, and that must not stop the others.
        request.configurationParameter("junit.platform.discovery.listener.default", "logging");
        // The first has values in its ids, and the second runs tests twice.
        request.filters(EngineFilter.excludeEngines("junit-vintage", "junit-platform-suite"));
        if (results.wanted.isEmpty()) {
            results.program.testClasses().forEach(type -> request.selectors(DiscoverySelectors.selectClass(type)));
        }
        results.wanted.stream().filter(id -> id.startsWith("[engine:"))
                .forEach(id -> request.selectors(DiscoverySelectors.selectUniqueId(id)));
        return request;
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        results.start(test.isTest() ? testOf(test) : null);
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        end(test, null, true);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        end(test, result.getThrowable().orElse(null), result.getStatus() == TestExecutionResult.Status.ABORTED);
    }

    private void end(TestIdentifier test, Throwable error, boolean isSkipped) {
        if (test.isTest()) {
            results.end(testOf(test), error, isSkipped);
        } else if (error != null || isSkipped) {
            results.endParent(id -> id.startsWith(test.getUniqueId() + "/"), error, isSkipped);
            if (isSkipped) {
                results.skipParent(test.getUniqueId(), test.getDisplayName());
            }
        }
    }

    /** Its name is its method's, with a number for each level of generated tests. */
    private GraderResults.Test testOf(TestIdentifier identifier) {
        MethodSource source = null;
        List<String> titles = new ArrayList<>();
        String numbers = "";
        for (TestIdentifier each = identifier; each != null; each = plan.getParent(each).orElse(null)) {
            List<UniqueId.Segment> segments = UniqueId.parse(each.getUniqueId()).getSegments();
            UniqueId.Segment last = segments.get(segments.size() - 1);
            String title = each.getDisplayName();
            if (last.getValue().startsWith("#")) {
                numbers = "[" + last.getValue().substring(1) + "]" + numbers;
                titles.add(0, title);
            } else if (each.getSource().orElse(null) instanceof MethodSource) {
                source = (MethodSource) each.getSource().get();
                titles.add(0, title.startsWith(source.getMethodName() + "(") ? source.getMethodName() : title);
            } else if (last.getType().equals("nested-class")) {
                titles.add(0, title + ":");
            }
        }
        String name = source == null ? "test" : source.getMethodName();
        GraderResults.Test test = new GraderResults.Test(identifier.getUniqueId(), name + numbers);
        if (!titles.equals(List.of(name))) {
            test.describe(String.join(" ", titles));
        }
        if (source != null) {
            Class<?> type = GraderProgram.load(source.getClassName()).orElseThrow();
            Method method = ReflectionSupport.findMethod(type, name, source.getMethodParameterTypes()).orElseThrow();
            GraderMarks.read(test, Arrays.asList(method.getAnnotations()), type);
        }
        return test;
    }
}
