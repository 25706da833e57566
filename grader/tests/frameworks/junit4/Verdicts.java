import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Notes what JUnitCore tells a listener. A class's failure after its tests goes to the last. */
public class Verdicts extends RunListener {
    private final List<String> lines = new ArrayList<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private String lastClass;

    @Override
    public void testStarted(Description test) {
        String[] parts = test.getMethodName().split("\\[");
        String number = parts.length == 1 ? "" : "[" + (counts.merge(parts[0], 1, Integer::sum) - 1) + "]";
        lines.add("passed " + parts[0] + number);
        lastClass = test.getClassName();
    }

    @Override
    public void testFailure(Failure failure) {
        change(failure, "failed");
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        change(failure, "skipped");
    }

    private void change(Failure failure, String verdict) {
        if (failure.getDescription().getClassName().equals(lastClass)) {
            lines.add(lines.remove(lines.size() - 1).replaceFirst("\\w+", verdict));
        }
    }

    public static void main(String[] words) throws ClassNotFoundException, IOException {
        JUnitCore core = new JUnitCore();
        Verdicts verdicts = new Verdicts();
        core.addListener(verdicts);
        core.run(Class.forName(words[0]));
        Files.write(Path.of("verdicts.txt"), verdicts.lines);
    }
}
