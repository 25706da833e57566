package grader_harness;

import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a test's weight and secrecy from its GradedTest annotation. Gradescope's sample, jh61b,
 * JGrade, JGrade2 and Jacquard each have their own, and courses copy and change them.
 */
final class GraderMarks {
    private static final String NAME = "GradedTest";
    /** Members are compared in lower case, and without underscores. */
    private static final Set<String> WEIGHTS = Set.of("maxscore", "points", "maxpoints", "marks", "score", "weight", "value");
    private static final Set<String> TITLES = Set.of("name", "description", "value");
    private static final Set<String> OTHERS = Set.of("number", "tag", "includeoutput", "maxoutputlength");
    /** With no visibility, Gradescope shows a test. */
    private static final Set<String> SHOWN = Set.of("", "visible");
    private static final Set<String> KEPT_BACK = Set.of("hidden", "afterduedate", "afterpublished");

    private GraderMarks() {}

    /** `type` is the test's class, or null. */
    static void read(GraderResults.Test test, Collection<Annotation> annotations, Class<?> type) {
        try {
            List<Annotation> marks = marksAmong(annotations);
            require(marks.size() <= 1, "is on it twice");
            for (Class<?> each = type; each != null; each = each.getEnclosingClass()) {
                require(marksAmong(Arrays.asList(each.getAnnotations())).isEmpty(), "is on its class, and belongs on each test");
            }
            for (Annotation mark : marks) {
                Method[] members = mark.annotationType().getDeclaredMethods();
                // So a name replaces a description.
                Arrays.sort(members, Comparator.comparing(Method::getName));
                for (Method member : members) {
                    member.setAccessible(true);
                    readMember(test, member, member.invoke(mark));
                }
            }
        } catch (ReflectiveOperationException | IllegalArgumentException error) {
            test.keys.put("not_understood", "@" + NAME + " " + error.getMessage());
        }
    }

    /** An annotation that is not kept at run time would leave every test public, and of one weight. */
    static void requireRetention(GraderResults results) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(GraderProgram.FOLDER)) {
            files = all.filter(it -> it.toString().matches(".*[/$]" + NAME + "\\.class")).collect(Collectors.toList());
        }
        for (Path file : files) {
            String name = GraderProgram.FOLDER.relativize(file).toString().replace(".class", "").replace('/', '.');
            Class<?> type = GraderProgram.load(name).orElse(Object.class);
            Retention kept = type.getAnnotation(Retention.class);
            if (type.isAnnotation() && (kept == null || kept.value() != RetentionPolicy.RUNTIME)) {
                GraderResults.Test all = new GraderResults.Test(name, "*");
                all.keys.put("not_understood", "@" + NAME + " cannot be read without @Retention(RetentionPolicy.RUNTIME)");
                results.end(all, null, false);
            }
        }
    }

    /** A course's own annotation may stand for one. */
    private static List<Annotation> marksAmong(Collection<Annotation> annotations) {
        List<Annotation> marks = new ArrayList<>(annotations);
        annotations.forEach(it -> marks.addAll(Arrays.asList(it.annotationType().getAnnotations())));
        marks.removeIf(it -> !it.annotationType().getSimpleName().equals(NAME));
        return marks;
    }

    private static void readMember(GraderResults.Test test, Method member, Object value) {
        String name = plain(member.getName());
        String said = "has `" + member.getName() + " = " + value + "`";
        if (WEIGHTS.contains(name) && value instanceof Number) {
            double weight = ((Number) value).doubleValue();
            require(weight >= 0 && Double.isFinite(weight), said + ", which is no weight");
            require(test.keys.put("weight", weight) == null, said + " beside another weight");
        } else if (TITLES.contains(name) && value instanceof String) {
            if (!value.equals(member.getDefaultValue()) && !value.equals("")) {
                test.describe((String) value);
            }
        } else if (name.equals("visibility")) {
            String word = plain(value instanceof Enum ? ((Enum<?>) value).name() : value.toString());
            require(SHOWN.contains(word) || KEPT_BACK.contains(word),
                    said + ", and not visible, hidden, after_due_date or after_published");
            hide(test, KEPT_BACK.contains(word));
        } else if (Set.of("hidden", "suppressoutput", "visible").contains(name) && value instanceof Boolean) {
            hide(test, value.equals(!name.equals("visible")));
        } else {
            require(OTHERS.contains(name), said + ", which is no name, weight or visibility that is known");
        }
    }

    private static void hide(GraderResults.Test test, boolean isHidden) {
        if (isHidden) {
            test.keys.put("hidden", true);
        }
    }

    private static String plain(String word) {
        return word.replace("_", "").toLowerCase(Locale.ROOT);
    }

    private static void require(boolean isSo, String otherwise) {
        if (!isSo) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
