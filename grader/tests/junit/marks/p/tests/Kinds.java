import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The members that courses give to an annotation of this name. */
public class Kinds {
    public static class Text {
        @Retention(RetentionPolicy.RUNTIME)
        public @interface GradedTest {
            String name() default "Unnamed test";
            String number() default "";
            double max_score() default 1;
            String visibility() default "";
        }
    }

    public static class Suppressing {
        @Retention(RetentionPolicy.RUNTIME)
        public @interface GradedTest {
            double max_score();
            int max_output_length() default 100;
            boolean suppress_output() default false;
        }
    }

    public static class Enumerated {
        public enum Visibility { VISIBLE, AFTER_DUE_DATE }

        @Retention(RetentionPolicy.RUNTIME)
        public @interface GradedTest {
            int points();
            boolean includeOutput() default true;
            Visibility visibility() default Visibility.VISIBLE;
        }
    }
}
