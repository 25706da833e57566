package grader_harness;

import java.io.IOException;
import java.util.Set;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests with JUnit 5, and reports each as it ends. */
public final class GraderJUnit5 implements TestExecutionListener {
    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Throwable error = result.getThrowable().orElse(null);
        if (!test.isTest()) {
            if (error != null) {
                GraderShow.report("", "", "error", error, "");
            }
            return;
        }
        String method = test.getSource().filter(MethodSource.class::isInstance)
                .map(source -> ((MethodSource) source).getMethodName()).orElse("test");
        // One run of a parameterized test ends in its number.
        String name = method + test.getUniqueId().replaceFirst("^.*:#(\\d+)]$|^.*$", "[$1]").replace("[]", "");
        String shown = test.getDisplayName();
        String more = shown.startsWith(method + "(") ? ""
                : ", \"description\": " + GraderShow.json(shown.startsWith("[") ? method + " " + shown : shown);
        boolean isSkipped = result.getStatus() == TestExecutionResult.Status.ABORTED;
        GraderShow.report(test.getUniqueId(), name, isSkipped ? "skipped" : GraderShow.outcomeOf(error), error, more);
    }

    public static void main(String[] words) throws IOException {
        Set<String> wanted = GraderShow.wantedTests();
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        if (wanted.isEmpty()) {
            GraderShow.testClasses().forEach(name -> request.selectors(DiscoverySelectors.selectClass(name)));
        }
        wanted.forEach(id -> request.selectors(DiscoverySelectors.selectUniqueId(id)));
        LauncherFactory.create().execute(request.build(), new GraderJUnit5());
        Runtime.getRuntime().halt(0);
    }
}
