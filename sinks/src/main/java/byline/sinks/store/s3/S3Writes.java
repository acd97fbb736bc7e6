package byline.sinks.store.s3;

import static byline.sinks.store.s3.S3Errors.sorted;

import byline.sinks.store.InFlight;
import byline.sinks.store.StoreThreads;
import byline.sinks.store.cloud.Patience;
import byline.sinks.store.cloud.Payload;
import byline.sinks.store.cloud.Requests;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ChecksumAlgorithm;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;

/** Writes an object in one request, or a large one in parallel parts. The server checks each request's CRC-32C. */
final class S3Writes implements AutoCloseable {
    private static final long PART = 16 << 20;
    private static final int MOST_PARTS = 10_000;
    private static final int PARTS_AT_ONCE = 8;
    private static final String BINARY = "application/octet-stream";

    private final S3Client client;
    private final String bucket;
    private final Patience patience;
    private final ExecutorService partThreads = StoreThreads.pool("part", 2 * PARTS_AT_ONCE);

    S3Writes(S3Client client, String bucket, Patience patience) {
        this.client = client;
        this.bucket = bucket;
        this.patience = patience;
    }

    void put(String key, Payload payload, Requests requests) {
        if (payload.size() > PART) {
            putInParts(key, payload, requests);
            return;
        }
        requests.run("write", key, () -> putWhole(key, payload, null, null));
    }

    void putWhole(String key, Payload payload, @Nullable String ifMatch, @Nullable String ifNoneMatch) {
        payload.checkWanted();
        String checksum = payload.crc32c(0, payload.size());
        sorted(() -> client.putObject(
                put -> put.bucket(bucket)
                        .key(key)
                        .ifMatch(ifMatch)
                        .ifNoneMatch(ifNoneMatch)
                        .checksumCRC32C(checksum)
                        .overrideConfiguration(timeToSend(payload.size())),
                body(payload, 0, payload.size())));
    }

    private void putInParts(String key, Payload payload, Requests requests) {
        String id = requests.call(
                "write",
                key,
                () -> sorted(() -> client.createMultipartUpload(
                                create -> create.bucket(bucket).key(key).checksumAlgorithm(ChecksumAlgorithm.CRC32_C))
                        .uploadId()));
        try {
            List<CompletedPart> parts = sendParts(key, id, payload, requests);
            requests.run(
                    "write",
                    key,
                    () -> sorted(() -> client.completeMultipartUpload(complete -> complete.bucket(bucket)
                            .key(key)
                            .uploadId(id)
                            .multipartUpload(upload -> upload.parts(parts))
                            .overrideConfiguration(timeToSend(PART)))));
        } catch (RuntimeException failure) {
            try {
                abort(key, id);
            } catch (SdkException e) {
                failure.addSuppressed(e);
            }
            throw failure;
        }
    }

    private List<CompletedPart> sendParts(String key, String id, Payload payload, Requests requests) {
        long partSize = Math.max(PART, payload.size() / MOST_PARTS + 1);
        List<CompletedPart> parts = new ArrayList<>();
        Queue<CompletableFuture<CompletedPart>> sending = new ArrayDeque<>();
        try {
            for (long offset = 0; offset < payload.size(); offset += partSize) {
                if (sending.size() == PARTS_AT_ONCE) {
                    parts.add(InFlight.await(sending.remove()));
                }
                UploadPartRequest part = UploadPartRequest.builder()
                        .bucket(bucket)
                        .key(key)
                        .uploadId(id)
                        .partNumber((int) (offset / partSize) + 1)
                        .contentLength(Math.min(partSize, payload.size() - offset))
                        .build();
                long start = offset;
                sending.add(CompletableFuture.supplyAsync(
                        () -> requests.call("write", key, () -> sendPart(part, payload, start)), partThreads));
            }
            sending.forEach(part -> parts.add(InFlight.await(part)));
            return parts;
        } finally {
            // A part that lands after the abort would be kept, and charged for.
            sending.forEach(part -> part.handle((sent, failure) -> true).join());
        }
    }

    private CompletedPart sendPart(UploadPartRequest part, Payload payload, long offset) {
        payload.checkWanted();
        String checksum = payload.crc32c(offset, part.contentLength());
        UploadPartRequest request = part.toBuilder()
                .checksumCRC32C(checksum)
                .overrideConfiguration(timeToSend(part.contentLength()))
                .build();
        return CompletedPart.builder()
                .partNumber(part.partNumber())
                .checksumCRC32C(checksum)
                .eTag(sorted(() -> client.uploadPart(request, body(payload, offset, part.contentLength())))
                        .eTag())
                .build();
    }

    void abort(String key, String id) {
        client.abortMultipartUpload(abort -> abort.bucket(bucket).key(key).uploadId(id));
    }

    private static RequestBody body(Payload payload, long offset, long length) {
        return RequestBody.fromContentProvider(() -> payload.stream(offset, length), length, BINARY);
    }

    private AwsRequestOverrideConfiguration timeToSend(long bytes) {
        return AwsRequestOverrideConfiguration.builder()
                .apiCallAttemptTimeout(patience.toSend(bytes))
                .build();
    }

    @Override
    public void close() {
        partThreads.shutdown();
    }
}
