package dev.larch.internal.persistence.directory;

import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.FileJournal;
import dev.larch.internal.persistence.nodes.Manifest;
import dev.larch.internal.persistence.nodes.MapDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Where one space's files are in a store's directory. */
public record SpaceLayout(Path root, SpaceKey key) {
    /** The file that makes a directory a database's cache, whose contents may be deleted. It also holds the locks. */
    public static final String CACHE_MARKER = "larch.cache";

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

    /** Whether someone deleted the journal. An erasure deletes it last, and may run between two looks. */
    boolean lostJournal() {
        if (Files.exists(journal())) {
            return false;
        }
        List<Path> others = derivedFiles();
        return !others.isEmpty() && Files.notExists(journal()) && others.equals(derivedFiles());
    }

    /** The files that exist only where there is a journal: the maps, the index, the manifest and the tally. */
    List<Path> derivedFiles() {
        try {
            return Stream.concat(
                            MapDirectory.files(directory()).stream(),
                            Stream.of(Manifest.FILE, JournalTally.FILE)
                                    .map(directory()::resolve)
                                    .filter(Files::exists))
                    .toList();
        } catch (IOException e) {
            throw PrivateFiles.failure("read", directory(), e);
        }
    }

    /** Names the process that holds the writer's lock. */
    Path holder() {
        return directory().resolve("holder");
    }

    /** An empty file, outside the space's directory so that one listing finds all that are due after a crash. */
    Path purgeNote() {
        return purgeNotes(root).resolve(key.text());
    }

    /** Where a repair puts a file: beside the store, so that erasure can vouch for everything inside. */
    public Path damagedCopy(Instant now, String file) {
        Path aside = root.resolveSibling(root.getFileName() + ".damaged");
        return aside.resolve(key.text() + "-" + now.toEpochMilli() + "." + file);
    }
}
