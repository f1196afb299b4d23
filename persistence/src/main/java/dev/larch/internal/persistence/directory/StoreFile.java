package dev.larch.internal.persistence.directory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.file.LockFile;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.JournalFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The file that makes a directory a store: a line with the format's version, then the label, in UTF-8. */
final class StoreFile {
    private static final int VERSION = 2;

    private static final String FILE = "larch.store";
    private static final String DRAFT = "larch.store.new";
    private static final String LOCK = "lock";
    private static final String FIRST_LINE = "Larch store, format ";
    private static final Pattern CONTENT = Pattern.compile(FIRST_LINE + "(\\d{1,9})\\r?\\n(.*)", Pattern.DOTALL);
    private static final int MAX_BYTES = 1 << 20;
    private static final long SLOT = 0;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** What an otherwise empty directory may hold: the start of a store, and what systems leave lying around. */
    private static final Set<String> IGNORED = Set.of(LOCK, DRAFT, "lost+found", ".DS_Store", "Thumbs.db");

    private final Path root;
    private final Path file;

    StoreFile(Path root) {
        this.root = root;
        this.file = root.resolve(FILE);
    }

    Path lockFile() {
        return root.resolve(LOCK);
    }

    /**
     * Returns the label, or null if the directory is missing or empty. Throws if it is anything but a store. A store
     * that has lost this file has no label, and each of its journals says for itself which format it has.
     */
    @Nullable
    String read() {
        try {
            if (Files.exists(root) && !Files.isDirectory(root)) {
                throw notAStore("it is a file");
            }
            if (!Files.exists(file)) {
                if (isEmpty()) {
                    return null;
                }
                // Another process may have made the store since the first look.
                if (!holdsSpaces() && !Files.exists(file)) {
                    throw notAStore("it holds other files and no " + FILE);
                }
            }
            return label().orElse("");
        } catch (IOException e) {
            throw PrivateFiles.failure("read", root, e);
        }
    }

    /** Says what is wrong if the directory is a store, but this file is missing or garbled. */
    Optional<String> fault() {
        if (read() == null || label().isPresent()) {
            return Optional.empty();
        }
        return Optional.of(file + (Files.exists(file) ? " is damaged" : " is missing")
                + ". It holds no memory. Run repair to write it again.");
    }

    /** A database's cache has the same directories, and a marker of its own. */
    private boolean holdsSpaces() throws IOException {
        if (!Files.isDirectory(SpaceLayout.spaces(root)) || Files.exists(root.resolve(SpaceLayout.CACHE_MARKER))) {
            return false;
        }
        List<Path> spaces = PrivateFiles.list(SpaceLayout.spaces(root));
        return spaces.isEmpty()
                ? Files.exists(lockFile())
                : spaces.stream().anyMatch(space -> SpaceKey.parse(space).isPresent());
    }

    private boolean isEmpty() throws IOException {
        for (Path entry : PrivateFiles.list(root)) {
            if (!IGNORED.contains(entry.getFileName().toString())) {
                return false;
            }
        }
        return true;
    }

    private record Content(int version, String label) {}

    private Optional<String> label() {
        return content().map(Content::label);
    }

    private Optional<Content> content() {
        Matcher matcher;
        try (InputStream in = Files.newInputStream(file)) {
            matcher = CONTENT.matcher(new String(in.readNBytes(MAX_BYTES), UTF_8));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw PrivateFiles.failure("read", file, e);
        }
        int version = matcher.matches() ? Integer.parseInt(matcher.group(1)) : 0;
        if (version > VERSION) {
            throw new StorageException(
                    Reason.NEWER_FORMAT,
                    JournalFormat.newerFormat(root, version, VERSION).getMessage()
                            + " If no newer Larch has written here, " + FILE
                            + " is damaged: delete it and run repair.");
        }
        return version == 0 ? Optional.empty() : Optional.of(new Content(version, matcher.group(2)));
    }

    /** Makes the directory a store if it is not one yet, and sets its label if one is given. */
    void write(@Nullable String label) {
        try {
            if (read() == null) {
                PrivateFiles.createDirectory(root);
            } else if (label == null && label().isPresent()) {
                return;
            }
            PrivateFiles.createFile(lockFile());
            LockFile.Hold hold = awaitLock();
            try (hold) {
                boolean isNew = read() == null;
                if (isNew) {
                    PrivateFiles.makePrivate(root);
                }
                if (label != null || label().isEmpty()) {
                    replace(label == null ? "" : label);
                }
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("write to", root, e);
        }
    }

    /**
     * Raises an earlier format, so that its release stays out: it would leave the tallies behind, which passes for
     * damage. Only the digit changes, in place, which works on a full disk too.
     */
    void upgrade() {
        if (content().filter(found -> found.version() < VERSION).isPresent()) {
            try {
                PrivateFiles.createFile(lockFile());
                LockFile.Hold hold = awaitLock();
                try (hold) {
                    Files.writeString(file, FIRST_LINE + VERSION, StandardOpenOption.WRITE);
                    PrivateFiles.sync(file);
                }
            } catch (IOException e) {
                throw PrivateFiles.failure("write to", file, e);
            }
        }
    }

    private void replace(String label) throws IOException {
        Path draft = root.resolve(DRAFT);
        PrivateFiles.write(draft, (FIRST_LINE + VERSION + "\n" + label).getBytes(UTF_8));
        PrivateFiles.sync(draft);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        PrivateFiles.syncDirectory(root);
    }

    private LockFile.Hold awaitLock() throws IOException {
        long start = System.nanoTime();
        while (System.nanoTime() - start < PATIENCE.toNanos()) {
            LockFile.Hold hold = LockFile.tryLock(lockFile(), SLOT, false);
            if (hold != null) {
                return hold;
            }
            LockSupport.parkNanos(1_000_000);
        }
        throw new StorageException(Reason.LOCKED, "Another process is still writing " + file + ".");
    }

    private StorageException notAStore(String why) {
        return new StorageException(
                Reason.NOT_A_STORE,
                root + " is not a Larch store: " + why + ". Give a store, or a directory that is new or empty.");
    }
}
