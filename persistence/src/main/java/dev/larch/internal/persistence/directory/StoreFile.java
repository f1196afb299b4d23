package dev.larch.internal.persistence.directory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.file.LockFile;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.JournalFormat;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The file that makes a directory a store: a line with the format's version, then the label, in UTF-8. */
final class StoreFile {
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

    StoreFile(Path root) {
        this.root = root;
    }

    Path lockFile() {
        return root.resolve(LOCK);
    }

    /** Returns the label, or null if the directory is missing or empty. Throws if it is anything but a store. */
    @Nullable
    String read() {
        Path file = root.resolve(FILE);
        try {
            if (Files.exists(root) && !Files.isDirectory(root)) {
                throw notAStore("it is a file");
            }
            if (!Files.exists(file)) {
                if (isEmpty()) {
                    return null;
                }
                // Another process may have made the store since the first look.
                if (!Files.exists(file)) {
                    throw notAStore("it holds other files and no " + FILE);
                }
            }
            try (InputStream in = new FileInputStream(file.toFile())) {
                return parse(new String(in.readNBytes(MAX_BYTES), UTF_8));
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("read", root, e);
        }
    }

    private boolean isEmpty() throws IOException {
        for (Path entry : PrivateFiles.list(root)) {
            if (!IGNORED.contains(entry.getFileName().toString())) {
                return false;
            }
        }
        return true;
    }

    private String parse(String content) {
        Matcher matcher = CONTENT.matcher(content);
        if (!matcher.matches()) {
            throw new StorageException(
                    Reason.DAMAGED,
                    root.resolve(FILE) + " is damaged: its first line should be \"" + FIRST_LINE + JournalFormat.VERSION
                            + "\". Copy it from a backup, or from a store with the same embedder.");
        }
        int version = Integer.parseInt(matcher.group(1));
        if (version != JournalFormat.VERSION) {
            throw JournalFormat.newerFormat(root, version);
        }
        return matcher.group(2);
    }

    /** Makes the directory a store if it is not one yet, and sets its label if one is given. */
    void write(@Nullable String label) {
        try {
            if (read() == null) {
                PrivateFiles.createDirectory(root);
            } else if (label == null) {
                return;
            }
            PrivateFiles.createFile(lockFile());
            LockFile.Hold hold = awaitLock();
            try (hold) {
                boolean isNew = read() == null;
                if (isNew) {
                    PrivateFiles.makePrivate(root);
                }
                if (isNew || label != null) {
                    replace(label == null ? "" : label);
                }
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("write to", root, e);
        }
    }

    private void replace(String label) throws IOException {
        Path draft = root.resolve(DRAFT);
        PrivateFiles.write(draft, (FIRST_LINE + JournalFormat.VERSION + "\n" + label).getBytes(UTF_8));
        PrivateFiles.sync(draft);
        Files.move(draft, root.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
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
        throw new StorageException(Reason.LOCKED, "Another process is still writing " + root.resolve(FILE) + ".");
    }

    private StorageException notAStore(String why) {
        return new StorageException(
                Reason.NOT_A_STORE,
                root + " is not a Larch store: " + why + ". Give a store, or a directory that is new or empty.");
    }
}
