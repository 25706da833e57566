// Put at the end of a Java source that has probes. ../probe/trace.rs reads what it prints.
class grader_probe {
    static final long[] turns = new long[256];
    static final long[] records = new long[256];
    static final boolean[] told = new boolean[256];
    static java.io.PrintStream file;
    static int points;

    static void tell(String words) {
        (file == null ? System.err : file).print("\n@probe ".concat(words).concat("\n"));
    }

    static void enter(int site) {
        if (told[site]) tell("left " + site);
        told[site] = false;
        turns[site] = 0;
    }

    static boolean isDue(int site) {
        long turn = ++turns[site];
        long first = turn & ~3L;
        if (turn <= records[site]) return false;
        records[site] = turn;
        if (turn == 1L << 25) Runtime.getRuntime().halt(1);
        if ((first & (first - 1)) != 0) return false;
        told[site] = true;
        tell("turn " + site + " " + turn);
        return true;
    }

    static boolean at(int site) {
        try {
            if (points++ == 0) file = new java.io.PrintStream(new java.io.FileOutputStream(".grader-values", true));
        } catch (java.io.IOException error) {
            return false;
        }
        if (points > 800) Runtime.getRuntime().halt(1);
        tell("turn ".concat(String.valueOf(site)).concat(" 0"));
        return true;
    }

    static void held(String name, Object value) {
        String text = shown(value, 2);
        if (text != null) tell("value ".concat(name).concat("\t").concat(text.replace("\n", "\\n")));
    }

    // It runs none of the student's code, so an object of theirs gives null.
    static String shown(Object value, int depth) {
        if (value == null || value instanceof Number || value instanceof Boolean) return String.valueOf(value);
        if (value instanceof Character) return value.equals('\0') ? "0" : "'".concat(value.toString()).concat("'");
        if (value instanceof String || value instanceof StringBuilder) return "\"".concat(value.toString()).concat("\"");
        boolean isList = value instanceof java.util.Collection && value.getClass().getName().startsWith("java.");
        Object items = isList ? ((java.util.Collection<?>) value).toArray() : value;
        if (depth == 0 || !items.getClass().isArray()) return null;
        java.util.StringJoiner all = new java.util.StringJoiner(", ", "[", "]");
        for (int i = 0; i < Math.min(20, java.lang.reflect.Array.getLength(items)); i++) {
            String item = shown(java.lang.reflect.Array.get(items, i), depth - 1);
            if (item == null) return null;
            all.add(item);
        }
        return all.toString();
    }

    static int operand(int site, char sign, int left, int right) {
        long exact = sign == '*' ? (long) left * right : (long) left + right;
        if (exact != (int) exact) {
            tell("value site\t" + site);
            tell("value detail\t" + left + " " + sign + " " + right);
            Runtime.getRuntime().halt(1);
        }
        return right;
    }

    // Each of these leaves the calculation with the type that it had.
    static long operand(int site, char sign, long left, long right) {
        return right;
    }

    static float operand(int site, char sign, float left, float right) {
        return right;
    }

    static double operand(int site, char sign, double left, double right) {
        return right;
    }

    static Object operand(int site, char sign, String left, Object right) {
        return right;
    }

    static String operand(int site, char sign, double left, String right) {
        return right;
    }

    static void value(String name, Object value) {
        boolean isText = value instanceof String || value instanceof Character;
        boolean isPlain = value == null || value instanceof Number || value instanceof Boolean;
        if (!isText && !isPlain) return;
        String text = String.valueOf(value).replace("\n", "\\n");
        String quote = isPlain ? "" : value instanceof String ? "\"" : "'";
        text = text.substring(0, Math.min(80, text.length()));
        tell("value " + name + "\t" + quote + text + quote);
    }
}
