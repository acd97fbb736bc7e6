package byline.sinks.store.local;

import byline.sinks.store.StoreException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Words the file system's errors for the person who has to act on them. */
final class DiskErrors {
    private DiskErrors() {}

    static StoreException cannot(String verb, Path file, IOException cause) {
        String start = "cannot " + verb + " " + file + ": ";
        if (cause instanceof ClosedByInterruptException) {
            return StoreException.passing(start + "interrupted", cause);
        }
        if (cause instanceof NoSuchFileException) {
            return StoreException.passing(start + "a file or folder was removed meanwhile", cause);
        }
        return StoreException.lasting(start + reason(cause), cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof AccessDeniedException denied) {
            return "no permission for " + denied.getFile();
        }
        if (cause instanceof FileAlreadyExistsException existing) {
            return existing.getFile() + " is in the way";
        }
        String reason = cause instanceof FileSystemException known ? known.getReason() : cause.getMessage();
        return reason == null ? cause.toString() : reason;
    }
}
