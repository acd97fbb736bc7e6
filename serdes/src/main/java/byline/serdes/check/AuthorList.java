package byline.serdes.check;

import byline.serdes.wire.AvroInput;
import byline.serdes.wire.AvroOutput;
import byline.serdes.wire.UndecodableException;
import byline.serdes.wire.Utf8;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The authors of the paper at hand. They stay where they are unless they are out of order or one is blank. */
final class AuthorList {
    private record Author(long position, int start, int end, boolean named) {}

    private int start;
    private int end;
    private boolean any;
    private boolean tidy;

    void read(AvroInput in) throws UndecodableException {
        start = in.position();
        walk(in, null);
        end = in.position();
    }

    /** Makes the metadata event whose body starts at {@code bodyStart} and ends with these authors. */
    CheckedEvent finish(Subject subject, byte[] bytes, int bodyStart) throws UndecodableException, BadRecordException {
        if (tidy) {
            return subject.withBody(bytes, bodyStart, end, any);
        }
        List<Author> authors = new ArrayList<>();
        walk(new AvroInput(bytes, start), authors);
        authors.sort(Comparator.comparingLong(Author::position));
        for (int i = 1; i < authors.size(); i++) {
            if (authors.get(i).position() == authors.get(i - 1).position()) {
                throw new BadRecordException(
                        "authors.position is repeated",
                        Long.toString(authors.get(i).position()));
            }
        }
        authors.removeIf(author -> !author.named());
        AvroOutput out = new AvroOutput(end - bodyStart + 32);
        out.writeRaw(bytes, bodyStart, start);
        out.writeArray(authors, author -> out.writeRaw(bytes, author.start(), author.end()));
        byte[] body = out.cut(0);
        return subject.withBody(body, 0, body.length, !authors.isEmpty());
    }

    private void walk(AvroInput in, @Nullable List<Author> found) throws UndecodableException {
        any = false;
        tidy = true;
        long previous = 0;
        for (int count = in.readItemCount("authors", 2); count > 0; count = in.readItemCount("authors", 2)) {
            for (int i = 0; i < count; i++) {
                int authorStart = in.position();
                long position = in.readLong("authors.position");
                int name = in.passText("authors.author_name");
                boolean named = !Utf8.isBlank(in.bytes(), name, in.position());
                if (!named || (any && position <= previous)) {
                    tidy = false;
                }
                any = true;
                previous = position;
                if (found != null) {
                    found.add(new Author(position, authorStart, in.position(), named));
                }
            }
        }
    }
}
