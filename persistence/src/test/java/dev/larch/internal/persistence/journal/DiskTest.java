package dev.larch.internal.persistence.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A force leaves no trace that a test can read, so these make it fail, which shows that it reaches the system. */
class DiskTest {
    @TempDir
    Path directory;

    private final Disk disk = new Disk();

    @Test
    void forcingAClosedFileFails() throws IOException {
        Disk.Output file = disk.open(directory.resolve("journal"));
        file.close();
        assertThatThrownBy(file::sync).isInstanceOf(IOException.class);
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void forcingAMissingDirectoryFails() {
        assertThatThrownBy(() -> disk.syncDirectory(directory.resolve("gone"))).isInstanceOf(IOException.class);
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aNewFileIsForItsOwnerAlone() throws IOException {
        disk.open(directory.resolve("journal")).close();
        assertThat(Files.getPosixFilePermissions(directory.resolve("journal")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
}
