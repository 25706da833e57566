package grader_harness;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What was built: the test classes, the student's classes, and what junit/mod.rs noted of them. */
final class GraderProgram {
    static final Path FOLDER = Paths.get(System.getProperty("java.class.path").split(":")[0]);
    /** Then the process goes on to other versions of the program, which another loader may hold. */
    static final boolean IS_TRIAL = System.getProperty("grader.trial") != null;

    private final List<String> testNames = Files.readAllLines(FOLDER.resolve("grader_harness/tests.txt"));
    private final List<String[]> notes = new ArrayList<>();

    GraderProgram() throws IOException {
        Files.readAllLines(FOLDER.resolve("grader_harness/notes.txt")).forEach(line -> notes.add(line.split("\t", 3)));
        // As under Maven and Gradle, a test's `assert` counts.
        testNames.forEach(name -> loader().setClassAssertionStatus(name, true));
    }

    private static ClassLoader loader() {
        return IS_TRIAL ? Thread.currentThread().getContextClassLoader() : GraderProgram.class.getClassLoader();
    }

    List<String> notes(String kind) {
        return notes.stream().filter(it -> it[0].equals(kind)).map(it -> it[1]).collect(Collectors.toList());
    }

    /** Why each `Class` or `Class.member` was taken out of the tests. */
    Map<String, String> unbuilt() {
        Map<String, String> reasons = new LinkedHashMap<>();
        notes.stream().filter(it -> it[0].equals("unbuilt")).forEach(it -> reasons.putIfAbsent(it[1], it[2]));
        return reasons;
    }

    /** The note that has most in common with a test's id. An inherited test's id lacks the class that declares it. */
    Optional<String> whyUnbuilt(String id) {
        List<String> words = Arrays.asList(id.split("[^\\p{L}\\p{N}_]+"));
        Map<String, String> reasons = unbuilt();
        Stream<String> whole = reasons.keySet().stream().filter(it -> words.containsAll(Arrays.asList(it.split("\\."))));
        Stream<String> inherited = reasons.keySet().stream().filter(it -> words.contains(it.substring(it.indexOf('.') + 1)));
        return Stream.concat(whole, inherited).findFirst().map(reasons::get);
    }

    /** Those of the test files that can stand alone. None is initialized. */
    List<Class<?>> testClasses() {
        List<Class<?>> classes = classesIn(testNames);
        classes.removeIf(it -> it.getEnclosingClass() != null && !(it.isMemberClass() && Modifier.isStatic(it.getModifiers())));
        return classes;
    }

    List<Class<?>> studentClasses() {
        return classesIn(notes("class"));
    }

    /** With the classes inside them, named or not. */
    private static List<Class<?>> classesIn(List<String> names) {
        List<Class<?>> classes = new ArrayList<>();
        for (String name : names) {
            File outer = FOLDER.resolve(name.replace('.', '/')).toFile();
            String[] files = Optional.ofNullable(outer.getParentFile().list()).orElse(new String[0]);
            Stream<String> inner = Arrays.stream(files).filter(it -> it.startsWith(outer.getName() + "$") && it.endsWith(".class"))
                    .sorted().map(it -> name + it.substring(outer.getName().length(), it.lastIndexOf('.')));
            Stream.concat(Stream.of(name), inner).forEach(it -> load(it).ifPresent(classes::add));
        }
        return classes;
    }

    /** Empty for a class that was taken out. */
    static Optional<Class<?>> load(String name) {
        try {
            return Optional.of(Class.forName(name, false, loader()));
        } catch (ClassNotFoundException | LinkageError missing) {
            return Optional.empty();
        }
    }
}
