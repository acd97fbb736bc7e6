package byline.sinks.store.gcs;

import byline.sinks.store.InFlight;
import byline.sinks.store.StoreThreads;
import byline.sinks.store.cloud.Patience;
import byline.sinks.store.cloud.Payload;
import byline.sinks.store.cloud.RequestFailure;
import com.google.cloud.WriteChannel;
import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobTargetOption;
import com.google.cloud.storage.Storage.BlobWriteOption;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Writes an object in one request, or a large one in chunks. The server checks the whole object's CRC-32C. */
final class GcsWrites implements AutoCloseable {
    private static final int LARGEST_WHOLE = 2 << 20;
    private static final int CHUNK = 8 << 20;

    private final Storage client;
    private final Patience patience;
    private final ExecutorService senders = StoreThreads.pool("send", 64);

    GcsWrites(Storage client, Patience patience) {
        this.client = client;
        this.patience = patience;
    }

    /** Writes if the object has this generation: 0 if it must not exist, or null for any. */
    void write(BlobId id, @Nullable Long generation, Payload payload) {
        payload.checkWanted();
        BlobInfo.Builder object = BlobInfo.newBuilder(id);
        if (payload.size() > LARGEST_WHOLE) {
            writeChunks(object.setCrc32c(payload.crc32c(0, payload.size())).build(), generation, payload);
            return;
        }
        List<BlobTargetOption> options = new ArrayList<>(List.of(BlobTargetOption.disableGzipContent()));
        if (generation != null) {
            options.add(BlobTargetOption.generationMatch(generation));
        }
        byte[] bytes = payload.bytes(0, (int) payload.size());
        send(bytes.length, () -> client.create(object.build(), bytes, options.toArray(BlobTargetOption[]::new)));
    }

    /** Closing the channel makes the object, so a failure leaves it open. It holds no connection between chunks. */
    private void writeChunks(BlobInfo object, @Nullable Long generation, Payload payload) {
        List<BlobWriteOption> options = new ArrayList<>(List.of(BlobWriteOption.crc32cMatch()));
        if (generation != null) {
            options.add(BlobWriteOption.generationMatch(generation));
        }
        WriteChannel channel = send(0, () -> client.writer(object, options.toArray(BlobWriteOption[]::new)));
        channel.setChunkSize(CHUNK);
        payload.slices(0, payload.size()).map(ByteBuffer::wrap).forEach(slice -> {
            while (slice.hasRemaining()) {
                payload.checkWanted();
                send(CHUNK, () -> channel.write(slice));
            }
        });
        send(CHUNK, () -> {
            channel.close();
            return true;
        });
    }

    /** The client cannot time out a write to a socket, so another thread makes it and this one waits only so long. */
    private <T> T send(long bytes, GcsErrors.Request<T> request) {
        try {
            return InFlight.await(CompletableFuture.supplyAsync(() -> GcsErrors.sorted(request), senders)
                    .orTimeout(patience.toSend(bytes).toMillis(), TimeUnit.MILLISECONDS));
        } catch (CompletionException e) {
            throw RequestFailure.withoutStatus(InFlight.unwrapped(e));
        }
    }

    @Override
    public void close() {
        senders.shutdown();
    }
}
