package byline.sinks.store.cloud;

import byline.sinks.store.StoredObject;
import byline.sinks.store.cloud.Bucket.Download;
import byline.sinks.store.cloud.Bucket.Version;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A download that carries on where it broke off. It fails rather than end early or mix two versions. */
final class CloudObject extends InputStream implements StoredObject {
    private final Bucket bucket;
    private final Requests requests;
    private final String key;
    private final Version version;
    private @Nullable Download download;
    private long position;

    CloudObject(Bucket bucket, Requests requests, String key, Version version) {
        this.bucket = bucket;
        this.requests = requests;
        this.key = key;
        this.version = version;
        this.download = version.download();
    }

    @Override
    public InputStream content() {
        return this;
    }

    @Override
    public long size() {
        return version.size();
    }

    @Override
    public String tag() {
        return version.tag();
    }

    @Override
    public Instant modified() {
        return version.modified();
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, into.length);
        if (length == 0) {
            return 0;
        }
        return position >= size() ? -1 : requests.call("read", key, () -> readOnce(into, offset, length));
    }

    private int readOnce(byte[] into, int offset, int length) {
        if (download == null) {
            download = bucket.resume(key, version.tag(), position);
        }
        try {
            int count = download.body().read(into, offset, length);
            if (count < 0) {
                throw new EOFException("the answer ended after " + position + " of " + size() + " bytes");
            }
            position += count;
            return count;
        } catch (IOException | RuntimeException e) {
            close();
            throw RequestFailure.withoutStatus(e);
        }
    }

    @Override
    public void close() {
        Download open = download;
        download = null;
        try {
            if (open != null) {
                (position < size() ? open.abort() : open.body()).close();
            }
        } catch (IOException | RuntimeException _) {
            // The connection is lost, and the reader has what it asked for.
        }
    }
}
