package byline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import byline.cli.dev.SharedDev;
import byline.topology.cluster.TopicSetup;
import byline.topology.cluster.Topics;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the programs of docs/library.md as they are printed, and runs each on its own module's class path. */
class LibraryDocsTest {
    private static final Predicate<String> SERDES_ALONE = Pattern.compile(
                    "serdes/target/|/(kafka-clients|avro|jackson-(core|databind|annotations)|slf4j-api|jspecify)/")
            .asPredicate();
    private static final Predicate<String> ALL_BUT_THE_COMMAND_LINE = Pattern.compile(
                    "cli/target/|picocli|micrometer|scala|kafka_2|kafka-server")
            .asPredicate()
            .negate();

    @TempDir
    Path folder;

    @Test
    void whatTheProducerSendsIsPublishedAndReachesTheApplicationsOwnStream() throws Exception {
        Files.write(
                folder.resolve("client.properties"),
                List.of(
                        "bootstrap.servers=" + SharedDev.servers().broker().bootstrapServers(),
                        "schema.registry.url=" + SharedDev.servers().registry().url(),
                        "topology.optimization=all"));
        try (Admin admin = SharedDev.servers().cluster().admin()) {
            TopicSetup.ensureInputs(admin, Topics.named("byline.", "profiles"));
            Process application = start("Profiles", ALL_BUT_THE_COMMAND_LINE);
            try {
                assertThat(awaitEnd(start("SendMention", SERDES_ALONE)))
                        .as("%s", output("SendMention"))
                        .isZero();
                await().atMost(Duration.ofMinutes(2))
                        .failFast(() -> assertThat(application.isAlive())
                                .as("%s", output("Profiles"))
                                .isTrue())
                        .untilAsserted(() -> assertThat(output("Profiles")).contains("a quill has 1 signatures"));
            } finally {
                application.destroy();
                awaitEnd(application);
            }

            assertThat(output("Profiles")).contains("to NOT_RUNNING").doesNotContain("] ERROR ", "Exception in thread");
            assertThat(Outcome.of("validate", folder.resolve("bundle/a_quill")).status())
                    .isZero();
            assertThat(admin.listTopics().names().get())
                    .as("an optimized table restores from its source topic")
                    .contains("profiles-byline-entities-changelog")
                    .doesNotContain("profiles-latest-changelog");
        }
    }

    private Process start(String program, Predicate<String> onClassPath) throws IOException {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(onClassPath)
                .collect(Collectors.joining(File.pathSeparator, folder + File.pathSeparator, ""));
        Path source = Files.writeString(folder.resolve(program + ".java"), source(program));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
                .as("javac's status")
                .isZero();
        return JavaProcess.ofClass(program, classPath)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(program + ".log").toFile())
                .start();
    }

    private String output(String program) throws IOException {
        return Files.readString(folder.resolve(program + ".log"));
    }

    private static int awaitEnd(Process process) throws InterruptedException {
        boolean ended = process.waitFor(2, TimeUnit.MINUTES);
        process.destroyForcibly();
        assertThat(ended).isTrue();
        return process.exitValue();
    }

    private static String source(String program) throws IOException {
        List<String> examples = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../docs/library.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(examples).as("examples, each of which this test must run").hasSize(2);
        return examples.stream()
                .filter(code -> code.contains("class " + program))
                .findAny()
                .orElseThrow();
    }
}
