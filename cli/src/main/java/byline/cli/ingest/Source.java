package byline.cli.ingest;

import java.io.IOException;

/** Something to ingest. Its format is known, and none of it has been sent. */
interface Source {
    void sendTo(Outbox outbox) throws IOException;
}
