package dev.larch.internal.persistence.directory;

import dev.larch.internal.persistence.journal.FileJournal;
import dev.larch.internal.persistence.nodes.Manifest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** Where one space's files are in a store's directory. */
public record Layout(Path root, SpaceKey key) {
    public static Path spaces(Path root) {
        return root.resolve("spaces");
    }

    static Path purgeNotes(Path root) {
        return root.resolve("unpurged");
    }

    public Path directory() {
        return spaces(root).resolve(key.text());
    }

    Path journal() {
        return directory().resolve(FileJournal.FILE);
    }

    /** Whether someone deleted the journal. An erasure deletes the manifest first, and may run between two looks. */
    boolean lostJournal() {
        Path manifest = directory().resolve(Manifest.FILE);
        return Files.exists(manifest)
                && Files.notExists(journal())
                && Files.exists(manifest)
                && Files.notExists(purgeNote());
    }

    /** Names the process that holds the writer's lock. */
    Path holder() {
        return directory().resolve("holder");
    }

    /** An empty file, outside the space's directory so that one listing finds all that are due after a crash. */
    Path purgeNote() {
        return purgeNotes(root).resolve(key.text());
    }

    /** Where a repair puts the original: beside the store, so that erasure can vouch for everything inside. */
    public Path damagedCopy(Instant now) {
        Path aside = root.resolveSibling(root.getFileName() + ".damaged");
        return aside.resolve(key.text() + "-" + now.toEpochMilli() + ".journal");
    }
}
