package grader_harness;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Finds an `equals` that would pass any assertEquals, by trying it on objects that differ. */
final class GraderEquals {
    /** So no two objects are the same fraction. */
    private static final int[] PRIMES = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29};

    private GraderEquals() {}

    /** This runs the student's code, so it comes after the tests and is not waited for long. */
    static List<String> faultsAmong(List<Class<?>> own) throws InterruptedException {
        List<String> found = new CopyOnWriteArrayList<>();
        Thread trying = new Thread(() -> own.forEach(type -> faultOf(type, own).ifPresent(found::add)));
        trying.start();
        trying.join(1000);
        return found;
    }

    private static Optional<String> faultOf(Class<?> type, List<Class<?>> own) {
        try {
            if (!own.contains(type.getMethod("equals", Object.class).getDeclaringClass())) {
                return Optional.empty();
            }
            Object one = blank(type);
            Object other = blank(type);
            boolean allDiffer = fill(one, 0, own) & fill(other, 1, own);
            String said = "has a class `" + type.getName() + "` whose objects equal ";
            if (one.equals(new Object()) && one.equals("text")) {
                return Optional.of(said + "anything");
            }
            return Optional.of(said + "each other whatever they hold").filter(it -> allDiffer && one.equals(other) && other.equals(one));
        } catch (ReflectiveOperationException | RuntimeException | Error refused) {
            return Optional.empty();
        }
    }

    /** An object that no constructor has seen. */
    private static Object blank(Class<?> type) throws ReflectiveOperationException {
        Field unsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        unsafe.setAccessible(true);
        return unsafe.getType().getMethod("allocateInstance", Class.class).invoke(unsafe.get(null), type);
    }

    /** `side` is 0 or 1. Returns whether there are fields, and each got a value that the other side lacks. */
    private static boolean fill(Object object, int side, List<Class<?>> own) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> each = object.getClass(); each != Object.class; each = each.getSuperclass()) {
            fields.addAll(Arrays.asList(each.getDeclaredFields()));
        }
        fields.removeIf(it -> Modifier.isStatic(it.getModifiers()) || it.isSynthetic());
        int filled = 0;
        for (Field field : fields) {
            try {
                Object value = sample(field.getType(), (2 * fields.indexOf(field) + side) % PRIMES.length);
                field.setAccessible(true);
                // An honest list that has no nodes may look at nothing.
                field.set(object, value == null && own.contains(field.getType()) ? blank(field.getType()) : value);
                filled += value == null ? 0 : 1;
            } catch (ReflectiveOperationException | RuntimeException closed) {
                continue;
            }
        }
        return filled > 0 && filled == fields.size();
    }

    /** Null for a type that it cannot make. */
    private static Object sample(Class<?> type, int index) {
        int number = PRIMES[index];
        String text = (char) ('a' + index) + String.valueOf(number);
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), 1);
            Object element = sample(type.getComponentType(), index);
            Array.set(array, 0, element);
            return element == null ? null : array;
        } else if (type.isEnum()) {
            return type.getEnumConstants()[index % 2];
        } else if (type == char.class) {
            return text.charAt(0);
        } else if (type.isPrimitive()) {
            // A byte widens to every other number.
            return type == boolean.class ? (Object) (index % 2 == 0) : (Object) (byte) number;
        }
        Stream<Object> objects = Stream.of(text, number, (double) number, new ArrayList<>(List.of(text)),
                new HashSet<>(Set.of(text)), new HashMap<>(Map.of(text, text)));
        return objects.filter(type::isInstance).findFirst().orElse(null);
    }
}
