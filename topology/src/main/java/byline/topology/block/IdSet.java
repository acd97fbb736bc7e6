package byline.topology.block;

import java.util.Arrays;
import java.util.List;

/** Ids packed into one array, in their order. It never changes, so threads can share it. */
final class IdSet {
    private final byte[] bytes;
    private final int[] starts;

    IdSet(List<Id> sorted) {
        starts = new int[sorted.size() + 1];
        for (int place = 0; place < sorted.size(); place++) {
            starts[place + 1] = starts[place] + sorted.get(place).length();
        }
        bytes = new byte[starts[sorted.size()]];
        for (int place = 0; place < sorted.size(); place++) {
            Id id = sorted.get(place);
            System.arraycopy(id.bytes(), id.start(), bytes, starts[place], id.length());
        }
    }

    boolean contains(Id id) {
        int low = 0;
        int high = starts.length - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order =
                    Arrays.compareUnsigned(bytes, starts[middle], starts[middle + 1], id.bytes(), id.start(), id.end());
            if (order == 0) {
                return true;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return false;
    }

    long memoryBytes() {
        return bytes.length + (long) Integer.BYTES * starts.length;
    }
}
