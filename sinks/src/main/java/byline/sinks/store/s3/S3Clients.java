package byline.sinks.store.s3;

import byline.sinks.store.cloud.BucketLocation;
import byline.sinks.store.cloud.Patience;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Builds the SDK's client from the usual variables, profiles and roles. */
final class S3Clients {
    private static final int MOST_CONNECTIONS = 256;

    private S3Clients() {}

    static S3Client build(Map<String, String> environment, Patience patience) {
        Optional<URI> endpoint = firstSet(environment, "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL")
                .map(name -> BucketLocation.endpoint(name, environment.getOrDefault(name, "")));
        S3ClientBuilder builder = S3Client.builder()
                .region(region(environment, endpoint.isPresent()))
                .credentialsProvider(credentials(environment))
                // Each write brings its own checksum as a header, which more servers take than a trailer.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
                .overrideConfiguration(client ->
                        client.retryStrategy(AwsRetryStrategy.doNotRetry()).apiCallAttemptTimeout(patience.toSend(0)))
                .httpClientBuilder(Apache5HttpClient.builder()
                        .maxConnections(MOST_CONNECTIONS)
                        .connectionTimeout(patience.silence())
                        .socketTimeout(patience.silence()));
        return endpoint.map(uri -> builder.endpointOverride(uri).forcePathStyle(true))
                .orElseGet(() -> builder.crossRegionAccessEnabled(true))
                .build();
    }

    private static Region region(Map<String, String> environment, boolean otherServer) {
        try {
            return value(environment, "AWS_REGION", "AWS_DEFAULT_REGION")
                    .map(Region::of)
                    .orElseGet(() -> otherServer
                            ? new AwsProfileRegionProvider().getRegion()
                            : new DefaultAwsRegionProviderChain().getRegion());
        } catch (SdkClientException _) {
            return Region.US_EAST_1;
        }
    }

    private static AwsCredentialsProvider credentials(Map<String, String> environment) {
        Optional<String> id = value(environment, "AWS_ACCESS_KEY_ID");
        Optional<String> secret = value(environment, "AWS_SECRET_ACCESS_KEY");
        if (id.isEmpty() || secret.isEmpty()) {
            return DefaultCredentialsProvider.builder().build();
        }
        Optional<String> token = value(environment, "AWS_SESSION_TOKEN");
        return StaticCredentialsProvider.create(
                token.isPresent()
                        ? AwsSessionCredentials.create(id.get(), secret.get(), token.get())
                        : AwsBasicCredentials.create(id.get(), secret.get()));
    }

    private static Optional<String> value(Map<String, String> environment, String... names) {
        return firstSet(environment, names).map(environment::get).map(String::strip);
    }

    private static Optional<String> firstSet(Map<String, String> environment, String... names) {
        return Stream.of(names)
                .filter(name -> !environment.getOrDefault(name, "").isBlank())
                .findFirst();
    }
}
