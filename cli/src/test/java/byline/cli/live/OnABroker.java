package byline.cli.live;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an application of its own on the shared broker. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OnABroker {
    static final String BLOCK = "quill";

    @TempDir
    Path folder;

    Application app;

    @BeforeEach
    void createTopics() {
        app = new Application(folder);
    }

    @AfterEach
    void closeClients() {
        app.close();
    }
}
