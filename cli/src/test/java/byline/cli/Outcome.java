package byline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Map;

/** The exit status and output of a command that ran in this process. */
public record Outcome(int status, String out, String err) {
    /** Each argument is turned into text. */
    public static Outcome of(Object... args) {
        return of(Map.of(), args);
    }

    public static Outcome of(Map<String, String> environment, Object... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int status = Byline.execute(Arrays.stream(args).map(String::valueOf).toList(), environment, out, err);
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
