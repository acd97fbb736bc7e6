package byline.cli.operate;

import static byline.cli.console.Counts.count;
import static byline.cli.console.Counts.number;
import static byline.cli.operate.Report.age;
import static byline.cli.operate.Report.quoted;

import byline.cli.console.Invocation;
import byline.cli.options.ClusterOptions;
import byline.cli.options.JsonOption;
import byline.topology.explain.Status;
import byline.topology.explain.StatusReader;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

/** The {@code status} command. */
@Command(
        name = "status",
        description = "Show an application's instances, what it has yet to read, and when it last published. It asks"
                + " Kafka, so it works from anywhere, also while the application is down.")
public final class StatusCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Mixin
    private ClusterOptions kafka;

    @Mixin
    private JsonOption json;

    @Override
    public Integer call() {
        Status status = StatusReader.read(kafka.cluster(), kafka.topics(), kafka.applicationId());
        (json.requested() ? Report.json(status) : text(status)).printTo(invocation.out());
        return 0;
    }

    private static Report text(Status status) {
        Report report = new Report().field("application", status.applicationId() + " " + state(status));
        for (Status.Instance instance : status.instances()) {
            report.field(
                    "",
                    instance.id() + " on " + instance.host() + ": " + count(instance.tasks(), "task") + ", "
                            + count(instance.threads(), "thread"));
        }
        report.field("lag", status.lag() == 0 ? "none: every event is read" : count(status.lag(), "record"));
        for (Status.Lag topic : status.topics()) {
            Instant oldest = topic.oldestUnread();
            if (oldest != null) {
                report.field(
                        "",
                        number(topic.lag()) + " in " + topic.topic() + ", the oldest from " + age(oldest, status.at()));
            }
        }
        if (!status.lostPartitions().isEmpty()) {
            report.field("lost", "retention removed unread records of " + String.join(", ", status.lostPartitions()));
        }
        Status.Publication last = status.lastPublished();
        report.field("last published", last == null ? "never" : age(last.at(), status.at()));
        if (last != null) {
            report.field(
                    "",
                    "generation " + last.generation() + " of " + quoted(last.block())
                            + (last.caughtUp() ? "" : ", while behind"));
        }
        Instant refused = status.lastDeadLetter();
        return report.field("last refused", refused == null ? "no dead letters" : age(refused, status.at()));
    }

    private static String state(Status status) {
        return switch (status.state()) {
            case UNKNOWN -> "is not running and has no offsets; check --application-id";
            case STOPPED -> "is not running";
            case REBALANCING ->
                "is moving tasks between " + count(status.instances().size(), "instance");
            case RUNNING -> "is running on " + count(status.instances().size(), "instance");
        };
    }
}
