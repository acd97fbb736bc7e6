package byline.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** A file or standard input as UTF-8 bytes, whether it was gzipped or saved with a byte-order mark. */
record TextFile(String name, InputStream bytes) implements Closeable {
    static final String STANDARD_INPUT = "-";

    static TextFile open(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            throw new IOException(path + " is a folder, where a file is needed");
        }
        // Unlike a channel's stream, this one can say how much a pipe holds.
        return of(
                path.toString(), Files.exists(path) ? new FileInputStream(path.toFile()) : Files.newInputStream(path));
    }

    static TextFile open(String location, InputStream standardInput) throws IOException {
        return location.equals(STANDARD_INPUT) ? of("standard input", standardInput) : open(Path.of(location));
    }

    private static TextFile of(String name, InputStream raw) throws IOException {
        try {
            return new TextFile(name, new BufferedInputStream(utf8(unzipped(new BufferedInputStream(raw)))));
        } catch (IOException e) {
            raw.close();
            throw new IOException(name + ": " + describe(e), e);
        }
    }

    /** Words a failure to read or parse. */
    static String describe(IOException e) {
        if (e instanceof JsonProcessingException json) {
            // The rest of Jackson's message is about its own settings.
            return "not valid JSON: "
                    + json.getOriginalMessage()
                            .replaceAll(
                                    " \\((start marker|for \\w+ starting|not recognized).*|: enable .*|, from `.*(?=\\))",
                                    "");
        }
        if (e instanceof CharacterCodingException) {
            return "the text is not in the encoding that it starts in";
        }
        return e instanceof EOFException ? "the file is cut short" : String.valueOf(e.getMessage());
    }

    private static InputStream unzipped(BufferedInputStream in) throws IOException {
        in.mark(2);
        byte[] start = in.readNBytes(2);
        in.reset();
        return GzipCompressorInputStream.matches(start, start.length)
                ? GzipCompressorInputStream.builder()
                        .setInputStream(in)
                        .setDecompressConcatenated(true)
                        .get()
                : in;
    }

    private static InputStream utf8(InputStream in) throws IOException {
        BOMInputStream text = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = text.hasBOM() ? Charset.forName(text.getBOMCharsetName()) : UTF_8;
        return charset.equals(UTF_8)
                ? text
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(text, charset.newDecoder()))
                        .setCharset(UTF_8)
                        .get();
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
