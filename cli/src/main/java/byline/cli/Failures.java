package byline.cli;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words a failure as one line. */
final class Failures {
    private Failures() {}

    static String describe(Throwable failure) {
        Throwable shown = failure;
        while (shown.getCause() != null && isBareWrapper(shown)) {
            shown = shown.getCause();
        }
        return oneLine(text(shown));
    }

    static String describeUsage(ParameterException failure, Settings settings) {
        CommandSpec command = failure.getCommandLine().getCommandSpec();
        String seeHelp = "; see '" + command.qualifiedName() + " --help'";
        if (failure instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String first = unmatched.getUnmatched().getFirst();
            if (!first.startsWith("-")) {
                return oneLine("unexpected argument '" + first + "'" + seeHelp);
            }
            String name = first.split("=", 2)[0];
            return oneLine("unknown option '" + name + "'"
                    + Spelling.suggest(name, command.optionsMap().keySet(), seeHelp));
        }
        Optional<String> origin =
                failure.getArgSpec() instanceof OptionSpec option ? settings.origin(option) : Optional.empty();
        return oneLine(failure.getMessage()
                + origin.map(source -> " (set by " + source + ")").orElse(""));
    }

    private static boolean isBareWrapper(Throwable failure) {
        return failure.getMessage() == null || failure.getMessage().equals(String.valueOf(failure.getCause()));
    }

    private static String text(Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            return "out of memory (" + failure.getMessage() + "); give Java more, as in JAVA_OPTS=-Xmx4g";
        } else if (failure instanceof FileSystemException file && file.getReason() == null) {
            return file.getMessage() + ": " + reason(file);
        } else if (failure.getMessage() == null || failure instanceof Error) {
            return failure + " (--verbose shows where)";
        }
        return failure.getMessage();
    }

    private static String reason(FileSystemException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException _ -> "a file of that name is in the way";
            case NotDirectoryException _ -> "not a folder";
            default -> failure.getClass().getSimpleName();
        };
    }

    private static String oneLine(String text) {
        return text.strip().replaceAll("\\p{Cc}+ *", " ");
    }
}
