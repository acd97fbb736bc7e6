package byline.sinks.store.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpillFolderTest {
    @Test
    void aKilledProcessesFolderGoesOnceItIsStale(@TempDir Path parent) throws IOException {
        Path spill = Files.writeString(new SpillFolder(parent).newFile(), "half");
        Path other = Files.writeString(parent.resolve("other"), "mine");

        SpillFolder.removeStale(parent, Instant.now());
        assertThat(spill).exists();

        SpillFolder.removeStale(parent, Instant.now().plus(Duration.ofDays(1)));
        assertThat(spill.getParent()).doesNotExist();
        assertThat(other).exists();
    }
}
