package dev.larch.internal.persistence.journal;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Redaction;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.Journal.Replay;
import dev.larch.internal.persistence.journal.JournalFormat.Head;
import dev.larch.internal.persistence.journal.JournalFormat.Header;
import dev.larch.internal.persistence.journal.JournalFormat.Mark;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A journal in one file, laid out as {@link JournalFormat} says. The caller holds the space's lock if it is writable.
 *
 * <p>{@code forcing} is held during a force and whenever the file is swapped or cut; {@code writing} is held for every
 * write. They are taken in that order. An append takes only the second, so it runs while others wait for a force.
 */
public final class FileJournal implements Journal {
    public static final String FILE = "journal";
    public static final String DRAFT = "journal.new";

    private static final long LONGEST_PAUSE_MILLIS = 64;

    private final Disk disk;
    private final Path directory;
    private final Path path;
    private final String space;
    private final boolean writable;
    private final Supplier<Consumer<JournalPosition>> endChecks;
    private final FrameIndex frameIndex = new FrameIndex();
    private final ReentrantLock forcing = new ReentrantLock();
    private final ReentrantLock writing = new ReentrantLock();

    private Disk.@Nullable Output output;
    private Mark end = Mark.NONE;
    private Mark beforeAppend = Mark.NONE;
    private Mark forced = Mark.NONE;
    private volatile @Nullable IOException failure;

    public FileJournal(Disk disk, Path directory, String space, boolean writable) {
        this(disk, directory, space, writable, () -> anywhere -> {});
    }

    /**
     * Opens a journal that other files bear witness to.
     *
     * @param endChecks asked before each read for a check that throws if the journal ends too early
     */
    public FileJournal(
            Disk disk, Path directory, String space, boolean writable, Supplier<Consumer<JournalPosition>> endChecks) {
        this.endChecks = endChecks;
        this.disk = disk;
        this.directory = directory;
        this.path = directory.resolve(FILE);
        this.space = space;
        this.writable = writable;
    }

    @Override
    public JournalPosition readAfter(JournalPosition from, Replay replay) {
        Consumer<JournalPosition> endCheck = endChecks.get();
        try (JournalReader reader = JournalReader.open(path)) {
            if (reader == null) {
                endCheck.accept(JournalPosition.NONE);
                end = Mark.NONE;
                if (!from.equals(JournalPosition.NONE)) {
                    replay.restart();
                }
                return JournalPosition.NONE;
            }
            return readAfter(from, replay, reader, endCheck);
        } catch (IOException e) {
            throw PrivateFiles.failure("read", path, e);
        }
    }

    private JournalPosition readAfter(
            JournalPosition from, Replay replay, JournalReader reader, Consumer<JournalPosition> endCheck)
            throws IOException {
        boolean known = from.equals(end.position());
        boolean resumes = known && reader.holds(end);
        Mark start = resumes ? end : reader.start();
        Mark last = reader.verify(start);
        endCheck.accept(last.position());

        boolean continues =
                resumes || (!known && from.identity() == last.identity() && from.sequence() <= last.sequence());
        if (!continues && !from.equals(JournalPosition.NONE)) {
            replay.restart();
        }
        if (!continues || from.sequence() < last.sequence()) {
            reader.replay(start, last, continues ? from.sequence() : 0, replay::accept);
        }
        if (!writable) {
            last = reader.replayLatePurges(last, replay::accept);
        } else if (output == null) {
            takeOver(last, reader);
        }
        end = last;
        return last.position();
    }

    /**
     * Cuts off a torn tail, forces what a killed writer left unforced, since it may now be acknowledged, and finishes its
     * redaction.
     */
    private void takeOver(Mark last, JournalReader reader) throws IOException {
        Files.deleteIfExists(directory.resolve(DRAFT));
        Disk.Output opened = disk.open(path);
        try {
            if (reader.length() != last.offset() || reader.header().forced() != last.offset()) {
                opened.truncate(last.offset());
                opened.sync();
                writeForced(opened, last);
                opened.sync();
            }
            Overwrites unfinished = reader.overwrites();
            if (unfinished != null) {
                unfinished.writeOver(opened);
            }
            Overwrites.discard(directory);
            // The writer before may have been killed between a rename and the force of that rename.
            disk.syncDirectory(directory);
        } catch (IOException e) {
            opened.close();
            throw e;
        }
        output = opened;
        forced = last;
    }

    @Override
    public Optional<JournalPosition> append(JournalPosition expected, long operation, List<JournalEntry> entries) {
        if (!expected.equals(end.position())) {
            return Optional.empty();
        }
        beforeAppend = end;
        if (expected.equals(JournalPosition.NONE)) {
            replace(nothing -> {});
        }
        try {
            return Optional.of(writeBatch(operation, entries));
        } catch (IOException e) {
            retract();
            throw PrivateFiles.failure("write to", path, e);
        } catch (RuntimeException | Error e) {
            retract();
            throw e;
        }
    }

    private JournalPosition writeBatch(long operation, List<JournalEntry> entries) throws IOException {
        long bytes = 0;
        for (JournalEntry entry : entries) {
            bytes += JournalFormat.FRAME_HEAD + entry.body().length;
        }
        writing.lock();
        try {
            FrameWriter frames = new FrameWriter(output(), end, bytes);
            for (int i = 0; i < entries.size(); i++) {
                frames.write(entries.get(i), operation, i == entries.size() - 1);
            }
            end = frames.flush();
            return end.position();
        } finally {
            writing.unlock();
        }
    }

    @Override
    public Optional<JournalPosition> redact(JournalPosition expected, long operation, Redaction redaction) {
        if (!expected.equals(end.position())) {
            return Optional.empty();
        }
        if (redaction.sequences().length == 0) {
            Optional<JournalPosition> marked = append(expected, operation, List.of(redaction.mark()));
            force(end.position());
            return marked;
        }
        // An entry that is edited must not be one that a power cut could still take.
        force(expected);
        try {
            Overwrites overwrites = plan(operation, redaction);
            overwrites.save(disk, directory);
            overwrite(
                    overwrites,
                    append(expected, operation, List.of(redaction.mark())).orElseThrow());
            return Optional.of(end.position());
        } catch (IOException e) {
            throw PrivateFiles.failure("write to", path, e);
        }
    }

    private Overwrites plan(long operation, Redaction redaction) throws IOException {
        Overwrites overwrites = new Overwrites(end, operation);
        try (JournalReader reader = JournalReader.open(path)) {
            if (reader == null || reader.isOtherThan(end.position())) {
                throw JournalFormat.damaged(path, "is missing, or is not the one that was opened");
            }
            for (long sequence : redaction.sequences()) {
                long offset = frameIndex.find(reader, sequence);
                Head head = reader.requireHead(offset, sequence);
                overwrites.add(offset, head, redaction.editor().edit(sequence, reader.requireEntry(offset, head)));
            }
        }
        return overwrites;
    }

    /** Only opening the journal finishes the work of a mark, so it is given up after any failure here. */
    private void overwrite(Overwrites overwrites, JournalPosition mark) throws IOException {
        forcing.lock();
        try {
            force(mark);
            overwrites.writeOver(output());
            Overwrites.discard(directory);
        } catch (IOException e) {
            abandon(e);
            throw e;
        } catch (RuntimeException | Error e) {
            if (isOpen()) {
                abandon(new IOException(e));
            }
            throw e;
        } finally {
            forcing.unlock();
        }
    }

    @Override
    public void force(JournalPosition upTo) {
        forcing.lock();
        try {
            // Under another identity, the entries were forced before they were rewritten or erased.
            if (upTo.identity() == forced.identity() && upTo.sequence() > forced.sequence()) {
                forceAll();
            }
        } catch (IOException e) {
            abandon(e);
            throw PrivateFiles.failure("write to", path, e);
        } finally {
            forcing.unlock();
        }
    }

    private void forceAll() throws IOException {
        Mark written = whileWriting(() -> end);
        Disk.Output file = output();
        file.sync();
        forced = whileWriting(() -> writeForced(file, written));
    }

    private static Mark writeForced(Disk.Output file, Mark mark) throws IOException {
        byte[] bytes = JournalFormat.encodeForced(mark.offset());
        file.write(JournalFormat.FORCED_OFFSET, bytes, bytes.length);
        return mark;
    }

    @Override
    public void retract() {
        forcing.lock();
        try {
            if (beforeAppend.equals(Mark.NONE)) {
                erase();
                return;
            }
            Disk.Output file = output();
            if (forced.offset() > beforeAppend.offset()) {
                // Another writer's force has covered it. The mark goes back first, or a crash would look like damage.
                forced = writeForced(file, beforeAppend);
                file.sync();
            }
            file.truncate(beforeAppend.offset());
            end = beforeAppend;
            forceAll();
        } catch (IOException e) {
            abandon(e);
        } finally {
            forcing.unlock();
        }
    }

    /** After a failed force the system may have thrown the pages away, so what was not forced is given up. */
    private void abandon(IOException cause) {
        writing.lock();
        try (Disk.Output file = output) {
            failure = cause;
            output = null;
            if (file != null) {
                file.truncate(forced.offset());
            }
        } catch (IOException e) {
            cause.addSuppressed(e);
        } finally {
            writing.unlock();
        }
    }

    @Override
    public Optional<JournalPosition> rewrite(JournalPosition expected, Consumer<Consumer<JournalEntry>> author) {
        if (!expected.equals(end.position())) {
            return Optional.empty();
        }
        force(expected);
        return Optional.of(replace(author));
    }

    /** Puts a new file in the journal's place, whatever was there. */
    public JournalPosition replace(Consumer<Consumer<JournalEntry>> author) {
        Path draft = directory.resolve(DRAFT);
        try {
            try {
                Mark last = writeDraft(draft, author);
                switchTo(last, () -> disk.replace(draft, path));
                return last.position();
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("write to", path, e);
        }
    }

    private Mark writeDraft(Path draft, Consumer<Consumer<JournalEntry>> author) throws IOException {
        Files.deleteIfExists(draft);
        try (Disk.Output file = disk.open(draft)) {
            long identity = JournalPosition.freshId();
            Mark start = new Mark(identity, Header.length(space), null);
            FrameWriter frames = new FrameWriter(file, start, FrameWriter.BUFFER);
            author.accept(entry -> {
                try {
                    frames.write(entry, 0, true);
                } catch (IOException e) {
                    throw PrivateFiles.failure("write to", draft, e);
                }
            });
            Mark last = frames.flush();
            byte[] header = new Header(JournalFormat.VERSION, identity, last.offset(), last.offset(), space).encode();
            file.write(0, header, header.length);
            file.sync();
            return last;
        }
    }

    private interface Swap {
        void run() throws IOException;
    }

    /**
     * Goes on in another file, or in none. The old one is closed first, as Windows replaces no file that is open. If
     * the swap is refused, it goes on in the old one.
     */
    private void switchTo(Mark last, Swap swap) throws IOException {
        forcing.lock();
        try {
            boolean wasOpen = output != null;
            closeOutput();
            IOException refusal = attempt(swap);
            if (refusal != null) {
                resume(wasOpen, refusal);
                throw PrivateFiles.swapFailure(path, refusal);
            }
            end = last;
            forced = last;
            Overwrites.discard(directory);
            disk.syncDirectory(directory);
            output = last.equals(Mark.NONE) ? null : disk.open(path);
        } catch (IOException e) {
            abandon(e);
            throw e;
        } finally {
            forcing.unlock();
        }
    }

    /** Returns why a swap failed, if it did. A reader that is in the way has the journal open only for a moment. */
    private static @Nullable IOException attempt(Swap swap) {
        for (long pause = 1; ; pause *= 4) {
            try {
                swap.run();
                return null;
            } catch (IOException e) {
                if (!(e instanceof FileSystemException) || pause > LONGEST_PAUSE_MILLIS) {
                    return e;
                }
                LockSupport.parkNanos(Duration.ofMillis(pause).toNanos());
            }
        }
    }

    /** A swap that reports a failure may have happened all the same, so the file is looked at. */
    private void resume(boolean wasOpen, IOException refusal) throws IOException {
        if (wasOpen) {
            try (JournalReader reader = JournalReader.open(path)) {
                if (reader == null || reader.isOtherThan(end.position())) {
                    throw refusal;
                }
            }
            output = disk.open(path);
        }
    }

    @Override
    public void erase() {
        try {
            Files.deleteIfExists(directory.resolve(DRAFT));
            switchTo(Mark.NONE, () -> disk.delete(path));
        } catch (IOException e) {
            throw PrivateFiles.failure("delete", path, e);
        }
    }

    @Override
    public boolean isOpen() {
        return failure == null;
    }

    @Override
    public void close() {
        forcing.lock();
        try {
            if (output != null) {
                force(end.position());
            }
            closeOutput();
        } catch (IOException e) {
            throw PrivateFiles.failure("close", path, e);
        } finally {
            forcing.unlock();
        }
    }

    private void closeOutput() throws IOException {
        Disk.Output file = output;
        output = null;
        if (file != null) {
            file.close();
        }
    }

    private Disk.Output output() throws IOException {
        if (output == null) {
            throw failure != null ? new IOException(failure.getMessage(), failure) : new IOException("it is closed");
        }
        return output;
    }

    private <T> T whileWriting(PrivateFiles.Action<T> action) throws IOException {
        writing.lock();
        try {
            return action.run();
        } finally {
            writing.unlock();
        }
    }
}
