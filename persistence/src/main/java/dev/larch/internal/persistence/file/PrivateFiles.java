package dev.larch.internal.persistence.file;

import static java.util.Objects.requireNonNull;

import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/** File operations that keep what they make private to its owner, and that an interrupt does not break. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Work on files. */
    public interface Action<T> {
        T run() throws IOException;
    }

    /** Runs work that uses a channel of its own, again if an interrupt closed that. The interrupt stays set. */
    public static <T> T uninterrupted(Action<T> action) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            while (true) {
                try {
                    return action.run();
                } catch (IOException e) {
                    // Later JDKs set the flag first and close the channel afterwards, when it may have been cleared.
                    if (!Thread.interrupted() && !(e instanceof ClosedByInterruptException)) {
                        throw e;
                    }
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Makes a directory and its missing parents, durably. */
    public static void createDirectory(Path directory) throws IOException {
        if (Files.isDirectory(directory)) {
            return;
        }
        Path parent = requireNonNull(directory.toAbsolutePath().getParent());
        createDirectory(parent);
        Files.createDirectories(directory, permissions(directory, "rwx------"));
        syncDirectory(parent);
    }

    /** Makes a file unless it exists. An existing file is not opened, which would cost the process its locks on it. */
    public static void createFile(Path file) throws IOException {
        try {
            Files.createFile(file, permissions(file, "rw-------"));
        } catch (FileAlreadyExistsException e) {
            // That is what the caller wants.
        }
    }

    /** Closes an existing directory to others, if this user may. */
    public static void makePrivate(Path directory) {
        try {
            if (isPosix(directory)) {
                Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
            }
        } catch (IOException e) {
            // A mounted volume often belongs to someone else. Everything in it is private all the same.
        }
    }

    public static void write(Path file, byte[] bytes) throws IOException {
        createFile(file);
        Files.write(file, bytes);
    }

    /** Writes every byte, so that the copy is not sparse. */
    public static void copy(Path from, Path to) throws IOException {
        createFile(to);
        try (OutputStream out = Files.newOutputStream(to)) {
            Files.copy(from, out);
        }
    }

    /** Writes a file's bytes over themselves, so that the disk has a block for each. */
    public static void fillHoles(Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.WRITE)) {
            Files.copy(file, out);
        }
    }

    public static void sync(Path file) throws IOException {
        force(file, StandardOpenOption.WRITE);
    }

    /** An asynchronous channel ignores interrupts, and forces on the caller's thread. */
    private static void force(Path path, OpenOption mode) throws IOException {
        try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(path, mode)) {
            channel.force(true);
        }
    }

    /** Makes the names in a directory durable. Windows has no such call, and needs none. */
    public static void syncDirectory(Path directory) throws IOException {
        if (isPosix(directory)) {
            force(directory, StandardOpenOption.READ);
        }
    }

    /** Returns what a directory holds, which is nothing if it is missing. */
    public static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Turns a system error into a message that says what could not be done, why, and what helps. */
    public static StorageException failure(String action, Path path, IOException cause) {
        String what = "Cannot " + action + " " + path + ": ";
        String why = why(cause);
        if (cause instanceof AccessDeniedException || why.contains("Permission denied") || why.contains("Read-only")) {
            String advice = "it is read-only or belongs to another user. Change its permissions, or use another store.";
            return new StorageException(Reason.READ_ONLY, what + advice, cause);
        }
        String advice = ". What was stored before is safe. Try again once the disk has room and works.";
        return new StorageException(Reason.UNAVAILABLE, what + why + advice, cause);
    }

    /** Explains why a file could not be replaced or deleted. Windows denies access to one that is in use. */
    public static StorageException swapFailure(Path file, IOException cause) {
        return cause instanceof FileSystemException
                ? new StorageException(
                        Reason.UNAVAILABLE,
                        "Cannot replace or delete " + file + ": " + why(cause) + ". Another process may have it open."
                                + " It is unchanged and still in use, so try again later.",
                        cause)
                : failure("write to", file, cause);
    }

    private static String why(IOException cause) {
        String detail = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
        return detail != null ? detail : cause.getClass().getSimpleName();
    }

    private static FileAttribute<?>[] permissions(Path path, String mode) {
        return isPosix(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
