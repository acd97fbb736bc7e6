package byline.topology.run;

import byline.serdes.registry.RegistryException;
import byline.sinks.commit.RefusedException;
import byline.sinks.store.StoreException;
import byline.topology.cluster.ClusterException;
import byline.topology.history.Inputs;
import byline.topology.state.DamagedStateException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidPidMappingException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.apache.kafka.streams.errors.MissingSourceTopicException;
import org.apache.kafka.streams.errors.ProcessorStateException;
import org.apache.kafka.streams.errors.TaskAssignmentException;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;

/** Reads the exception that ended a stream thread: will it pass, and what should the user be told? */
record ThreadFailures(List<Throwable> causes) {
    /** Streams' words when a task whose first transaction was aborted has no offset to go back to. */
    private static final String NO_OFFSET_YET = "No valid committed offset found";

    /** Streams' words when it cannot lock its state folder. */
    private static final String FOLDER_IN_USE = "running in the same state directory";

    static ThreadFailures of(Throwable failure) {
        List<Throwable> causes = new ArrayList<>();
        for (Throwable cause = failure; cause != null && causes.size() < 20; cause = cause.getCause()) {
            causes.add(cause);
        }
        return new ThreadFailures(causes);
    }

    /** Whether a new thread can carry on from the last commit. */
    boolean isPassing() {
        if (has(RefusedException.class) || has(OffsetOutOfRangeException.class)) {
            return false;
        }
        return find(RegistryException.class)
                .map(RegistryException::isPassing)
                .orElseGet(() -> has(RetriableException.class)
                        || has(java.util.concurrent.TimeoutException.class)
                        || has(TransactionAbortableException.class)
                        || has(InvalidTxnStateException.class)
                        || has(InvalidPidMappingException.class)
                        || has(TaskAssignmentException.class)
                        || String.valueOf(causes.getFirst().getMessage()).startsWith(NO_OFFSET_YET));
    }

    /** Whether an input topic that was deleted, or made again, would look like this. */
    boolean suggestsOtherTopics() {
        return has(MissingSourceTopicException.class) || has(OffsetOutOfRangeException.class);
    }

    /** The failure in Byline's words. */
    RuntimeException explained() {
        for (Throwable cause : causes) {
            if (cause instanceof RefusedException
                    || cause instanceof RegistryException
                    || cause instanceof StoreException
                    || cause instanceof DamagedStateException
                    || cause instanceof ClusterException) {
                return (RuntimeException) cause;
            } else if (cause instanceof OffsetOutOfRangeException lost) {
                return Inputs.lostRecords(lost.partitions());
            } else if (cause instanceof RocksDBException rocks) {
                return isCorruption(rocks)
                        ? new DamagedStateException(String.valueOf(rocks.getMessage()))
                        : disk(rocks);
            } else if (cause instanceof AuthenticationException || cause instanceof AuthorizationException) {
                return ClusterException.translate("run the topology", cause);
            } else if (String.valueOf(cause.getMessage()).contains(FOLDER_IN_USE)) {
                return new ClusterException("another instance is using this --state-dir; give each its own", cause);
            }
        }
        Throwable innermost = causes.getLast();
        if (has(ProcessorStateException.class) && innermost instanceof IOException) {
            return disk(innermost);
        }
        String what = innermost instanceof OutOfMemoryError
                ? "out of memory; give Java more, as in JAVA_OPTS=-Xmx4g"
                : innermost.toString();
        return new ClusterException("the topology failed: " + what, causes.getFirst());
    }

    private static boolean isCorruption(RocksDBException failure) {
        return failure.getStatus() != null && failure.getStatus().getCode() == Status.Code.Corruption;
    }

    private static RuntimeException disk(Throwable cause) {
        return StoreException.lasting(
                "cannot use the local state: " + cause.getMessage() + ". Make room or mend the disk. Or: "
                        + DamagedStateException.WAY_OUT + ".",
                cause);
    }

    private boolean has(Class<? extends Throwable> type) {
        return find(type).isPresent();
    }

    private <T extends Throwable> Optional<T> find(Class<T> type) {
        return causes.stream().filter(type::isInstance).map(type::cast).findFirst();
    }
}
