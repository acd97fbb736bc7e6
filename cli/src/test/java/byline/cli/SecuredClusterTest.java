package byline.cli;

import static byline.cli.SecuredCluster.SECRET;
import static byline.cli.SecuredCluster.password;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import byline.topology.cluster.TopicSetup;
import byline.topology.cluster.Topics;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each command logs in as a user of its own name, who has the ACLs that docs/security.md lists for it and no more. */
class SecuredClusterTest {
    private static final Pattern ACL_ROW = Pattern.compile("\\|.*\\| (Topic|Group|TransactionalId) \\|.*");
    private static final Pattern LISTED_TOPIC = Pattern.compile("(\\S+) \\(partitions=(\\d+), ([^)]*)\\)");

    /** A user with the ACLs of {@code run} except Create, for applications whose names start with this one. */
    private static final String NO_CREATE = "byline-strict";

    @TempDir
    static Path folder;

    private static SecuredCluster cluster;
    private static Path events;

    @BeforeAll
    static void start() throws Exception {
        cluster = SecuredCluster.start(
                folder, List.of("ingest", "run", "replay", "status", "inspect", "dead-letters", "revert", NO_CREATE));
        events = Files.writeString(folder.resolve("events.jsonl"), Rehearsal.EVENTS);
        List<AclBinding> acls = documentedAcls();
        try (Admin owner = cluster.owner()) {
            TopicSetup.ensureInputs(owner, Topics.named("byline.", "byline"));
            TopicSetup.ensureOutputs(owner, Topics.named("byline.", "byline"));
            acls.add(allow("ingest", ResourceType.TOPIC, "absent.*", AclOperation.WRITE));
            acls.addAll(withoutCreate(acls));
            owner.createAcls(acls).all().get();
            await().until(() ->
                    owner.describeAcls(AclBindingFilter.ANY).values().get().containsAll(acls));
        }
    }

    @AfterAll
    static void stop() throws IOException {
        cluster.close();
    }

    @Test
    void theDocumentedAclsSufficeAndNoSecretIsShownOrStored() throws Exception {
        Path live = folder.resolve("live");
        Path rebuilt = folder.resolve("rebuilt");
        runVerbosely("ingest", events);
        runVerbosely("run", "--once", "--tasks", 2, "--output", live, "--state-dir", folder.resolve("state"));
        runVerbosely("replay", "--output", rebuilt);
        run("status");
        run("inspect", live, "--block", "a quill", "--signature", "s1");
        run("dead-letters");
        run("revert", "--since", "1h ago");
        for (Path bundle : List.of(live, rebuilt)) {
            assertThat(bundle.resolve("manifest.json")).content().contains("a_quill");
            try (Stream<Path> files = Files.walk(bundle)) {
                assertThat(files.filter(Files::isRegularFile))
                        .allSatisfy(file -> assertThat(file)
                                .content(StandardCharsets.ISO_8859_1)
                                .doesNotContain(SECRET));
            }
        }
    }

    @Test
    void aWrongPasswordIsOneLineAndIsNotLogged() throws Exception {
        Map<String, String> settings = settings("ingest", "wrong-" + SECRET);
        Outcome outcome = Outcome.of(settings, "ingest", events);
        assertThat(outcome.status()).isOne();
        assertThat(outcome.err()).hasLineCount(1).contains("the login failed");
        assertThat(verboseOutput(settings, 1, "ingest", events)).contains("the login failed");
    }

    @Test
    void anUntrustedBrokerIsOneLine() throws Exception {
        Map<String, String> properties = cluster.properties("ingest", password("ingest"));
        properties.keySet().removeIf(key -> key.startsWith("ssl.truststore"));
        Outcome outcome = Outcome.of("ingest", events, "--embedding-dimension=2", "--config", cluster.file(properties));
        assertThat(outcome.status()).isOne();
        assertThat(outcome.err()).hasLineCount(1).contains("the TLS handshake failed");
    }

    @Test
    void topicsThatMayNotBeCreatedAreNamedWithTheirSettings() throws Exception {
        Outcome outcome =
                Outcome.of(settings("ingest", password("ingest")), "ingest", events, "--topic-prefix=absent.");
        assertThat(outcome.status()).isOne();
        assertThat(outcome.err())
                .hasLineCount(1)
                .contains("absent.signatures (partitions=12", "absent.seed-changes", "retention.ms=-1");
    }

    @Test
    void runListsEveryTopicThatItMayNotCreateAndWorksOnceTheyAreMade() throws Exception {
        run("ingest", events);
        Map<String, String> settings = withoutCreate(NO_CREATE);
        Outcome refused = Outcome.of(settings, "run", "--once");
        assertThat(refused.status()).isOne();
        assertThat(refused.err()).hasLineCount(1);
        assertThat(folder.resolve(NO_CREATE)).doesNotExist();

        List<NewTopic> listed = listedTopics(refused.err());
        assertThat(Files.readString(Path.of("../docs/security.md")))
                .contains(listed.stream()
                        .map(topic -> topic.name().replace(NO_CREATE, "ID"))
                        .toList());
        create(listed);

        try (RunningCommand run = new RunningCommand(settings, "run", "--window=100ms", "--http-port=0")) {
            run.awaitThat(() -> assertThat(run.get("status.json").body()).contains("a quill"));
            for (String path : List.of("", "live", "ready", "metrics", "status.json")) {
                assertThat(run.get(path).body()).isNotBlank().doesNotContain(SECRET);
            }
        }
    }

    @Test
    void aChangelogThatWasMadeWithoutCompactionIsRefused() throws Exception {
        String application = NO_CREATE + "-careless";
        create(List.of(new NewTopic(application + "-byline-entities-changelog", 2, (short) 1)));
        Outcome outcome = Outcome.of(withoutCreate(application), "run", "--once");
        assertThat(outcome.status()).isOne();
        assertThat(outcome.err())
                .hasLineCount(1)
                .contains(application + "-byline-entities-changelog has cleanup.policy=delete", "compact");
    }

    private static Map<String, String> withoutCreate(String application) throws IOException {
        Map<String, String> settings = new HashMap<>(settings(NO_CREATE, password(NO_CREATE)));
        settings.put("BYLINE_APPLICATION_ID", application);
        settings.put("BYLINE_TASKS", "2");
        settings.put("BYLINE_OUTPUT", folder.resolve(application).toString());
        settings.put("BYLINE_STATE_DIR", folder.resolve(application + "-state").toString());
        return settings;
    }

    private static List<AclBinding> withoutCreate(List<AclBinding> documented) {
        List<AclBinding> acls = new ArrayList<>();
        acls.add(allow(NO_CREATE, ResourceType.GROUP, NO_CREATE + "*", AclOperation.READ));
        for (AclBinding acl : documented) {
            AclOperation operation = acl.entry().operation();
            if (acl.entry().principal().equals("User:run") && operation != AclOperation.CREATE) {
                acls.add(allow(NO_CREATE, acl.pattern(), operation));
            }
        }
        return acls;
    }

    private static List<NewTopic> listedTopics(String message) {
        return LISTED_TOPIC
                .matcher(message)
                .results()
                .map(topic -> new NewTopic(topic.group(1), Integer.parseInt(topic.group(2)), (short) 1)
                        .configs(Utils.parseMap(topic.group(3), "=", ", ")))
                .toList();
    }

    private static void create(List<NewTopic> topics) throws Exception {
        try (Admin owner = cluster.owner()) {
            owner.createTopics(topics).all().get();
            List<String> names = topics.stream().map(NewTopic::name).toList();
            await().until(() -> owner.listTopics().names().get().containsAll(names));
        }
    }

    private static Map<String, String> settings(String user, String password) throws IOException {
        Path file = cluster.file(cluster.properties(user, password));
        return Map.of("BYLINE_CONFIG", file.toString(), "BYLINE_EMBEDDING_DIMENSION", "2");
    }

    private static void run(Object... args) throws IOException {
        String command = args[0].toString();
        Outcome outcome = Outcome.of(settings(command, password(command)), args);
        assertThat(outcome.status()).as("%s", outcome).isZero();
        assertThat(outcome.out() + outcome.err()).isNotBlank().doesNotContain(SECRET);
    }

    private static void runVerbosely(Object... args) throws Exception {
        String command = args[0].toString();
        assertThat(verboseOutput(settings(command, password(command)), 0, args))
                .doesNotContain("AuthorizationException", "AUTHORIZATION_FAILED");
    }

    /** In a process of its own, since only there do the libraries' logs follow {@code --verbose}. */
    private static String verboseOutput(Map<String, String> settings, int status, Object... args) throws Exception {
        Path log = Files.createTempFile(folder, "output", ".log");
        var builder = JavaProcess.of(args).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.command().add("--verbose");
        builder.environment().putAll(settings);
        Process process = builder.start();
        boolean ended = process.waitFor(2, TimeUnit.MINUTES);
        process.destroyForcibly();
        String output = Files.readString(log);
        assertThat(ended && process.exitValue() == status).as("%s", output).isTrue();
        assertThat(output).contains("sasl.jaas.config = [hidden]").doesNotContain(SECRET);
        return output;
    }

    private static List<AclBinding> documentedAcls() throws IOException {
        List<AclBinding> acls = new ArrayList<>();
        for (String row : Files.readAllLines(Path.of("../docs/security.md"))) {
            if (ACL_ROW.matcher(row).matches()) {
                String[] cells = row.replaceAll("[` ]", "").split("\\|", -1);
                var type = ResourceType.fromString(constant(cells[2]));
                for (String user : cells[1].split(",", -1)) {
                    for (String name : cells[3].split(",", -1)) {
                        for (String operation : cells[4].split(",", -1)) {
                            acls.add(allow(user, type, name, AclOperation.fromString(constant(operation))));
                        }
                    }
                }
            }
        }
        return acls;
    }

    private static String constant(String camelCase) {
        return camelCase.replaceAll("(?<=[a-z])(?=[A-Z])", "_");
    }

    private static AclBinding allow(String user, ResourceType type, String name, AclOperation operation) {
        PatternType matching = name.endsWith("*") ? PatternType.PREFIXED : PatternType.LITERAL;
        return allow(user, new ResourcePattern(type, name.replace("*", ""), matching), operation);
    }

    private static AclBinding allow(String user, ResourcePattern resources, AclOperation operation) {
        return new AclBinding(
                resources, new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW));
    }
}
