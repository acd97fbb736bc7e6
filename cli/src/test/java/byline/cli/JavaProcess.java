package byline.cli;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Starts the program in a process of its own, for tests of signals and logs. */
public final class JavaProcess {
    private JavaProcess() {}

    /** Each argument is turned into text. */
    public static ProcessBuilder of(Object... args) {
        var builder = ofClass(Byline.class.getName(), System.getProperty("java.class.path"));
        Arrays.stream(args).map(String::valueOf).forEach(builder.command()::add);
        return builder;
    }

    static ProcessBuilder ofClass(String mainClass, String classPath) {
        var builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC");
        // The access that the libraries need, as the build gives it to this JVM.
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--"))
                .forEach(builder.command()::add);
        builder.command().addAll(List.of("-cp", classPath, mainClass));
        builder.environment().keySet().removeIf(name -> name.startsWith("BYLINE_"));
        return builder;
    }
}
