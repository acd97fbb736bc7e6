package byline.topology.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClusterTest {
    private final Cluster cluster = new Cluster(Map.of(
            "bootstrap.servers", "broker:1",
            "client.id", "all",
            "consumer.client.id", "reader",
            "producer.acks", "all",
            "topic.segment.ms", "1",
            "ssl.key.password", "hunter2",
            "basic.auth.user.info", "ada:hunter2"));

    @Test
    void aPrefixedSettingReachesItsKindOfClientAlone() {
        assertThat(cluster.consumerProperties())
                .containsOnlyKeys("bootstrap.servers", "client.id", "ssl.key.password")
                .containsEntry("client.id", "reader");
        assertThat(cluster.producerProperties())
                .containsEntry("client.id", "all")
                .containsEntry("acks", "all");
        assertThat(cluster.streamsProperties())
                .containsKeys("consumer.client.id", "topic.segment.ms")
                .doesNotContainKey("basic.auth.user.info");
    }

    @Test
    void itsTextHoldsNoSecret() {
        assertThat(cluster).hasToString("Kafka at broker:1");
    }

    @Test
    void aMalformedLoginIsRefusedWithoutBeingQuoted() {
        assertThatThrownBy(() -> new Cluster(Map.of("sasl.jaas.config", "Module required password hunter2;")))
                .isInstanceOf(ClusterException.class)
                .hasMessageContaining("sasl.jaas.config")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void aBrokerThatDoesNotAnswerIsNamed() throws IOException {
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            var unreachable = new Cluster(
                    Map.of("bootstrap.servers", address, "default.api.timeout.ms", "200", "request.timeout.ms", "200"));
            assertThatThrownBy(unreachable::admin)
                    .isInstanceOf(ClusterException.class)
                    .hasMessageContainingAll(address, "no broker answered");
        }
    }
}
