package byline.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes, on one thread, the hashes that a bundle holds: SHA-256 of every file under a folder, and FNV-1a of the indexed
 * tables. Prints the seconds that went to hashing, and a sum of all hashes so that none can be skipped.
 */
public final class HashFiles {
    private static final Set<String> INDEXED =
            Set.of("signatures.arrow", "papers.arrow", "paper_authors.arrow", "specter.arrow", "specter2.arrow");
    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private final byte[] buffer = new byte[256 << 10];
    private final MessageDigest sha256;
    private long nanos;
    private long sum;

    private HashFiles(MessageDigest sha256) {
        this.sha256 = sha256;
    }

    public static void main(String[] args) throws IOException, NoSuchAlgorithmException {
        HashFiles hashes = new HashFiles(MessageDigest.getInstance("SHA-256"));
        try (Stream<Path> files =
                Files.find(Path.of(args[0]), Integer.MAX_VALUE, (path, attributes) -> attributes.isRegularFile())) {
            for (var each = files.iterator(); each.hasNext(); ) {
                hashes.add(each.next());
            }
        }
        System.out.println(hashes.nanos / 1e9 + " " + hashes.sum);
    }

    private void add(Path file) throws IOException {
        boolean indexed = INDEXED.contains(String.valueOf(file.getFileName()));
        long fingerprint = FNV_BASIS;
        try (InputStream in = Files.newInputStream(file)) {
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                long start = System.nanoTime();
                sha256.update(buffer, 0, length);
                if (indexed) {
                    fingerprint = fnv1a(fingerprint, buffer, length);
                }
                nanos += System.nanoTime() - start;
            }
        }
        sum += fingerprint + sha256.digest()[0];
    }

    private static long fnv1a(long state, byte[] bytes, int length) {
        long hash = state;
        for (int i = 0; i < length; i++) {
            hash = (hash ^ (bytes[i] & 0xff)) * FNV_PRIME;
        }
        return hash;
    }
}
