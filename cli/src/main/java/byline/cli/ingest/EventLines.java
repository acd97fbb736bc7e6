package byline.cli.ingest;

import byline.serdes.wire.Utf8;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** JSON Lines. One thread reads, every core parses and checks, and the caller's thread sends in the file's order. */
final class EventLines implements Source {
    private static final int PARSERS = Math.min(Runtime.getRuntime().availableProcessors(), 16);

    private record Problem(int line, String message) {}

    /** What a chunk came to. Its problems count lines from the chunk's start. */
    private record Parsed(int lines, List<Outbox.Letter> letters, List<Problem> problems, boolean last) {
        static Parsed ofProblem(String message, boolean last) {
            return new Parsed(1, List.of(), List.of(new Problem(1, message)), last);
        }
    }

    private final TextFile file;

    EventLines(TextFile file) {
        this.file = file;
    }

    @Override
    public void sendTo(Outbox outbox) throws IOException {
        BlockingQueue<Future<Parsed>> inOrder = new ArrayBlockingQueue<>(4 * PARSERS);
        ExecutorService threads = Executors.newFixedThreadPool(PARSERS + 1, work -> {
            Thread thread = new Thread(work, "byline-ingest");
            thread.setDaemon(true);
            return thread;
        });
        try (file) {
            threads.execute(() -> read(threads, inOrder, outbox));
            long linesBefore = 0;
            Parsed parsed;
            do {
                parsed = inOrder.take().get();
                for (Problem problem : parsed.problems()) {
                    outbox.reject(file.name() + ":" + (linesBefore + problem.line()), problem.message());
                }
                parsed.letters().forEach(outbox::send);
                linesBefore += parsed.lines();
            } while (!parsed.last());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while reading " + file.name());
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) Objects.requireNonNull(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    private void read(ExecutorService parsers, BlockingQueue<Future<Parsed>> inOrder, Outbox outbox) {
        try {
            inOrder.put(submitAll(parsers, inOrder, outbox));
        } catch (InterruptedException senderGaveUp) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns what ends the queue. */
    private Future<Parsed> submitAll(ExecutorService parsers, BlockingQueue<Future<Parsed>> inOrder, Outbox outbox)
            throws InterruptedException {
        try {
            LineChunks chunks = new LineChunks(file.bytes());
            for (LineChunks.Chunk next = chunks.next(); next != null; next = chunks.next()) {
                LineChunks.Chunk chunk = next;
                inOrder.put(parsers.submit(() -> parse(chunk, outbox)));
            }
            return CompletableFuture.completedFuture(new Parsed(0, List.of(), List.of(), true));
        } catch (IOException e) {
            return CompletableFuture.completedFuture(
                    Parsed.ofProblem(TextFile.describe(e) + "; the rest was not read", true));
        } catch (RuntimeException | Error e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private static Parsed parse(LineChunks.Chunk chunk, Outbox outbox) {
        if (chunk.tooLong()) {
            return Parsed.ofProblem("the line is over " + (LineChunks.MAX_LINE_BYTES >> 20) + " MiB", false);
        }
        List<Outbox.Letter> letters = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        byte[] bytes = chunk.bytes();
        int lines = 0;
        for (int start = 0; start < bytes.length; ) {
            int end = LineChunks.lineEnd(bytes, start, bytes.length);
            lines++;
            try {
                VectorLine vector = VectorLine.of(bytes, start, end);
                Object json = vector == null
                        ? parseLine(bytes, start, end)
                        : parseLine(vector.rest(), 0, vector.rest().length);
                if (json != null) {
                    letters.add(EventForm.seal(vector == null ? json : vector.restore(json), outbox));
                }
            } catch (BadEntryException e) {
                problems.add(new Problem(lines, String.valueOf(e.getMessage())));
            }
            start = end + 1;
        }
        return new Parsed(lines, letters, problems, false);
    }

    /** Null for a blank line. */
    private static @Nullable Object parseLine(byte[] bytes, int start, int end) throws BadEntryException {
        if (!Utf8.isValid(bytes, start, end)) {
            throw new BadEntryException("the line is not valid UTF-8; save the file as UTF-8");
        }
        try (JsonParser parser = Json.FACTORY.createParser(bytes, start, end - start)) {
            if (parser.nextToken() == null) {
                return null;
            }
            Object json = Values.required("the entry", Json.read(parser));
            if (parser.nextToken() != null) {
                throw new BadEntryException("the line holds more than one JSON value");
            }
            return json;
        } catch (IOException e) {
            throw new BadEntryException(TextFile.describe(e));
        }
    }
}
