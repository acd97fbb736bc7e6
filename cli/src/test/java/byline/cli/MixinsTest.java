package byline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.cli.console.Invocation;
import byline.cli.console.StopSignal;
import byline.cli.options.ClusterOptions;
import byline.cli.options.EmbeddingOptions;
import byline.serdes.check.EntityKind;
import byline.topology.cluster.Topics;
import java.io.InputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

class MixinsTest {
    @Command(name = "sample")
    static final class Sample {
        @Mixin
        ClusterOptions cluster;

        @Mixin
        EmbeddingOptions embeddings;
    }

    @Test
    void outputTopicsFollowTheApplicationAndInputsThePrefix() {
        assertThat(parse(Map.of()).cluster.topics()).isEqualTo(Topics.named("byline.", "byline"));
        assertThat(parse(Map.of(), "--topic-prefix=a.b.").cluster.applicationId())
                .isEqualTo("a.b");
        assertThat(parse(Map.of(), "--application-id=next", "--papers-topic=p")
                        .cluster
                        .topics())
                .isEqualTo(new Topics(
                        "byline.signatures", "p", "byline.seed-changes", "next.published", "next.dead-letters"));
    }

    @Test
    void anOptionBeatsTheClientPropertyWhichBeatsTheDefault() {
        Map<String, String> file = Map.of("bootstrap.servers", "file:1", "application.id", "filed");
        assertThat(parse(Map.of()).cluster.cluster()).hasToString("Kafka at 127.0.0.1:9092");
        assertThat(parse(file).cluster.cluster()).hasToString("Kafka at file:1");
        assertThat(parse(file).cluster.applicationId()).isEqualTo("filed");
        assertThat(parse(file, "--bootstrap-servers=flag:1").cluster.cluster()).hasToString("Kafka at flag:1");
    }

    @Test
    void topicNamesMustBeLegalAndDistinct() {
        assertThatThrownBy(parse(Map.of(), "--application-id=../up").cluster::topics)
                .hasMessageContaining("'../up' is not a legal application id");
        assertThatThrownBy(parse(Map.of(), "--published-topic=byline.papers").cluster::topics)
                .hasMessageContaining("byline.papers is given two jobs");
    }

    @Test
    void modelsKeepTheirOrderAndNonsenseIsRefused() {
        assertThat(parse(Map.of()).embeddings.models()).containsExactly(EntityKind.SPECTER2);
        assertThat(parse(Map.of(), "--embeddings=SPECTER, specter2").embeddings.models())
                .containsExactly(EntityKind.SPECTER, EntityKind.SPECTER2);
        assertThatThrownBy(parse(Map.of(), "--embeddings=none,specter").embeddings::models)
                .hasMessageContaining("not 'none,specter'");
        assertThatThrownBy(parse(Map.of(), "--embedding-dimension=0").embeddings::dimension)
                .hasMessageContaining("not 0");
    }

    private static Sample parse(Map<String, String> clientProperties, String... flags) {
        var parser = new CommandLine(new Sample());
        var invocation =
                new Invocation(Map.of(), InputStream.nullInputStream(), System.out, System.err, new StopSignal());
        Subcommand.injectIntoMixins(parser.getCommandSpec(), invocation.withClientProperties(clientProperties));
        parser.parseArgs(flags);
        return parser.getCommand();
    }
}
