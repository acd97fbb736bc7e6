package byline.sinks.simulation;

import byline.sinks.store.Content;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoredObject;
import byline.sinks.store.Upload;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Stream;

/** A store for a test to change one method of. */
class ForwardingStore implements ObjectStore {
    private final ObjectStore target;

    ForwardingStore(ObjectStore target) {
        this.target = target;
    }

    @Override
    public String uri(String path) {
        return target.uri(path);
    }

    @Override
    public Optional<StoredObject> open(String path) {
        return target.open(path);
    }

    @Override
    public Stream<String> list(String folder) {
        return target.list(folder);
    }

    @Override
    public Stream<String> folders() {
        return target.folders();
    }

    @Override
    public void delete(Collection<String> paths) {
        target.delete(paths);
    }

    @Override
    public void put(String path, Content content) {
        target.put(path, content);
    }

    @Override
    public Upload upload() {
        return target.upload();
    }

    @Override
    public void checkWritable() {
        target.checkWritable();
    }

    @Override
    public void close() {
        target.close();
    }
}
