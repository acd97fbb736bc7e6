package byline.sinks.read;

import byline.sinks.table.Fnv1a;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A set of ids, kept as bytes and numbered from 0 in the order in which they came. */
public final class Keys {
    public static final int ABSENT = -1;

    private byte[] bytes = new byte[128];
    private int[] starts = new int[17];
    private int[] hashes = new int[16];
    /** Each holds a key's number plus one, or zero. */
    private int[] slots = new int[32];

    private int size;

    public int size() {
        return size;
    }

    /** Returns a new key's number, or the complement of the number that the key already has. */
    public int add(byte[] key, int start, int length) {
        int hash = hash(key, start, length);
        int slot = slotOf(hash, key, start, length);
        if (slots[slot] != 0) {
            return ~(slots[slot] - 1);
        }
        int end = Math.addExact(starts[size], length);
        if (end > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(end, bytes.length + bytes.length / 2));
        }
        System.arraycopy(key, start, bytes, starts[size], length);
        hashes[size] = hash;
        starts[++size] = end;
        slots[slot] = size;
        if (size == hashes.length) {
            grow();
        }
        return size - 1;
    }

    public int add(ColumnView texts, int row) {
        return add(texts.bytes(), texts.start(row), texts.length(row));
    }

    public int add(String key) {
        byte[] utf8 = key.getBytes(StandardCharsets.UTF_8);
        return add(utf8, 0, utf8.length);
    }

    /** A key's number, from what {@code add} returned for it. */
    public static int number(int added) {
        return added < 0 ? ~added : added;
    }

    /** Returns a key's number, or {@link #ABSENT}. */
    public int find(byte[] key, int start, int length) {
        return slots[slotOf(hash(key, start, length), key, start, length)] - 1;
    }

    public int find(ColumnView texts, int row) {
        return texts.isNull(row) ? ABSENT : find(texts.bytes(), texts.start(row), texts.length(row));
    }

    public int find(String key) {
        byte[] utf8 = key.getBytes(StandardCharsets.UTF_8);
        return find(utf8, 0, utf8.length);
    }

    public String text(int number) {
        return new String(bytes, starts[number], starts[number + 1] - starts[number], StandardCharsets.UTF_8);
    }

    private static int hash(byte[] key, int start, int length) {
        return (int) ((Fnv1a.of(key, start, length) * 0x9e3779b97f4a7c15L) >>> 32);
    }

    private int slotOf(int hash, byte[] key, int start, int length) {
        int mask = slots.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            int number = slots[slot] - 1;
            if (number == ABSENT
                    || (hashes[number] == hash
                            && Arrays.equals(bytes, starts[number], starts[number + 1], key, start, start + length))) {
                return slot;
            }
        }
    }

    private void grow() {
        hashes = Arrays.copyOf(hashes, size * 2);
        starts = Arrays.copyOf(starts, size * 2 + 1);
        slots = new int[size * 4];
        for (int number = 0; number < size; number++) {
            int slot = hashes[number] & (slots.length - 1);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = number + 1;
        }
    }
}
