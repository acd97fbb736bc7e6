package byline.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.sinks.table.Sha256;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.stream.Stream;

/** Names clusters that come without a name that can be kept. */
final class ClusterIds {
    private static final int HEX_DIGITS = 20;

    private ClusterIds() {}

    /** The same for the same scope and members, in whatever order. */
    static String derive(String scope, Collection<String> members) {
        MessageDigest digest = Sha256.start();
        Stream.concat(Stream.of(scope), members.stream().sorted()).forEach(text -> {
            byte[] bytes = text.getBytes(UTF_8);
            digest.update(
                    ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
            digest.update(bytes);
        });
        return "c-" + Sha256.finish(digest).substring(0, HEX_DIGITS);
    }
}
