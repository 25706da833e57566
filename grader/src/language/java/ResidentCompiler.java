import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.spi.ToolProvider;

/**
 * Runs javac on each line of arguments, which tabs divide, and replies with the digit of its exit
 * status. Its messages go to .log.
 */
final class ResidentCompiler {
    private ResidentCompiler() {
    }

    public static void main(String[] unused) throws IOException {
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        try (BufferedReader requests = new BufferedReader(new FileReader(".requests"));
                OutputStream replies = new FileOutputStream(".replies")) {
            for (String line = requests.readLine(); line != null; line = requests.readLine()) {
                String[] arguments = Arrays.stream(("-cp\t.\t" + line).split("\t"))
                        .filter(word -> !word.startsWith("-J"))
                        .toArray(String[]::new);
                int status;
                try (PrintWriter log = new PrintWriter(".log", "UTF-8")) {
                    status = javac.run(log, log, arguments);
                }
                replies.write('0' + status);
            }
        }
    }
}
