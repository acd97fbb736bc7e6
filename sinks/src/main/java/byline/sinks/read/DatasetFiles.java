package byline.sinks.read;

import byline.sinks.table.Table;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Files of one generation of a dataset, all opened before any is read, so that clean-up cannot take one away midway. A
 * file that could not be opened fails only when it is asked for.
 */
public final class DatasetFiles implements AutoCloseable {
    private static final int MOST_GENERATIONS = 20;

    private final Dataset dataset;
    private final Map<String, OpenFile> byPath = new HashMap<>();
    private final Map<String, BundleException> failures = new HashMap<>();

    private DatasetFiles(Dataset dataset) {
        this.dataset = dataset;
    }

    static DatasetFiles open(Dataset first, Function<Dataset, Collection<String>> keys) {
        Dataset dataset = first;
        for (int tried = 0; tried < MOST_GENERATIONS; tried++) {
            DatasetFiles files = new DatasetFiles(dataset);
            Optional<Dataset> later;
            try {
                keys.apply(dataset).forEach(files::fetch);
                later = files.failures.isEmpty() ? Optional.empty() : dataset.successor();
            } catch (RuntimeException e) {
                files.close();
                throw e;
            }
            if (later.isEmpty()) {
                return files;
            }
            files.close();
            dataset = later.get();
        }
        throw new BundleException(
                first.manifestLocation(),
                "its files were removed before they could be read, " + MOST_GENERATIONS
                        + " generations in a row; give its writer and gc a longer --grace");
    }

    private void fetch(String key) {
        String path = dataset.paths().get(key);
        if (path != null && !byPath.containsKey(path)) {
            try {
                byPath.put(path, dataset.folder().require(path));
            } catch (BundleException e) {
                failures.put(path, e);
            }
        }
    }

    /** The generation that these files belong to. */
    public Dataset dataset() {
        return dataset;
    }

    /** The file under a path key, unverified. */
    public OpenFile file(String key) {
        String path = dataset.paths().get(key);
        if (path == null) {
            throw new BundleException(dataset.manifestLocation(), "paths has no " + key);
        }
        OpenFile file = byPath.get(path);
        if (file != null) {
            return file;
        }
        BundleException failure = failures.get(path);
        throw failure != null ? failure : new IllegalStateException(key + " was not among the keys to open");
    }

    /** The file under a path key, held against its size and digest where the manifest gives them. */
    public OpenFile verified(String key) {
        OpenFile file = file(key);
        dataset.digest(key).check(file);
        return file;
    }

    /** Starts reading a table, once its file is verified. Readers need no closing. */
    public TableReader table(Table table) {
        return new TableReader(table, verified(dataset.keyOf(table).orElse(table.key())));
    }

    @Override
    public void close() {
        byPath.values().forEach(OpenFile::close);
    }
}
