package byline.cli.monitor;

import byline.sinks.manifest.Withheld;
import byline.topology.publish.Activity.Count;
import byline.topology.state.RocksTuning;
import byline.topology.streams.Work;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Supplier;

/** A reading in Prometheus's text format. Every series is there from the start, and none has a block for a label. */
final class Metrics {
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private Reading reading = Reading.beforeStart(0, 0);

    Metrics(Instance instance) {
        registry.config().commonTags("application", instance.application());
        addProgress(instance);
        addContents();
        addCounters();
        gauge("rocksdb_memory_bytes", "RocksDB's shared cache, memtables included", RocksTuning::memoryInUse);
        new JvmMemoryMetrics().bindTo(registry);
        new ProcessorMetrics().bindTo(registry);
        new FileDescriptorMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
    }

    synchronized String scrape(Reading current) {
        reading = current;
        return registry.scrape();
    }

    private void addProgress(Instance instance) {
        gauge("ready", "1 while changes can get through to the bundle", () -> reading.isReady() ? 1 : 0);
        for (Work work : Work.values()) {
            gauge(
                    "held_up",
                    "1 while this work waits for something that is away",
                    () -> reading.troubles().containsKey(work) ? 1 : 0,
                    "work",
                    work.name().toLowerCase(Locale.ROOT));
        }
        gauge("tasks", "Shares of the blocks that this instance owns", () -> reading.tasks());
        gauge("lag_records", "Offsets that the whole application has yet to read", () -> reading.lag());
        gauge("behind_seconds", "Time since the application had applied all input", () -> seconds(reading.behind()));
        gauge("dirty_blocks", "Blocks with changes to publish", () -> reading.dirtyBlocks());
        gauge(
                "oldest_unpublished_seconds",
                "Age of the oldest change that is applied and not yet published",
                () -> seconds(reading.oldestUnpublished()));
        gauge("window_seconds", "How long changes gather before they are published", () -> seconds(instance.window()));
    }

    private void addContents() {
        gauge(
                "datasets",
                "Published datasets, empty ones included",
                () -> reading.totals().datasets());
        gauge("signatures", "Published signatures", () -> reading.totals().signatures());
        for (Withheld reason : Withheld.values()) {
            gauge(
                    "withheld_rows",
                    "Rows that are kept back from the tables",
                    () -> reading.totals().withheld().getOrDefault(reason, 0L),
                    "reason",
                    reason.key());
        }
    }

    private void addCounters() {
        counter("events", "Valid events applied, losing ones included", Count.EVENTS);
        counter("losing_events", "Events that lost to a higher version or a later event", Count.LOSING_EVENTS);
        counter("dead_letters", "Records that broke a rule", Count.DEAD_LETTERS);
        counter("commits", "Generations committed", Count.COMMITS);
        counter("commit_conflicts", "Commits that another writer got ahead of, or left unknown", Count.CONFLICTS);
        counter("commit_failures", "Attempts to commit that the store failed", Count.FAILURES);
        counter("written_objects", "Objects written for committed generations", Count.OBJECTS_WRITTEN);
        counter("written_bytes", "Bytes written for committed generations", Count.BYTES_WRITTEN);
        counter("removed_files", "Files that clean-up removed", Count.FILES_REMOVED);
    }

    private void gauge(String name, String help, Supplier<Number> value, String... label) {
        Gauge.builder("byline_" + name, value).description(help).tags(label).register(registry);
    }

    private void counter(String name, String help, Count count) {
        FunctionCounter.builder("byline_" + name, this, metrics ->
                        (double) metrics.reading.activity().get(count))
                .description(help)
                .register(registry);
    }

    private static double seconds(Duration duration) {
        return duration.toMillis() / 1e3;
    }
}
