package dev.larch.internal.persistence.replica;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.directory.SpaceLayout;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.Disk;
import dev.larch.internal.persistence.journal.FileJournal;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.nodes.NodeCache;
import dev.larch.internal.persistence.nodes.Nodes;
import dev.larch.internal.persistence.replica.SharedJournal.Inspector;
import dev.larch.internal.persistence.space.Salvage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What is left of a damaged journal in a database. The original goes to a file beside the cache. */
final class ReplicaSalvage implements Salvage {
    private final String space;
    private final SpaceLayout layout;
    private final SharedJournal journal;
    private final NodeCache cache;
    private final JournalPosition end;

    ReplicaSalvage(String space, SpaceLayout layout, SharedJournal journal, NodeCache cache) {
        this.cache = cache;
        this.space = space;
        this.layout = layout;
        this.journal = journal;
        this.end = journal.end();
    }

    @Override
    public void entries(Consumer<JournalEntry> entries, Runnable gap) {
        journal.inspect(new Inspector(entries, damaged -> {}, fault -> gap.run()));
    }

    @Override
    public LongStream keys() {
        return LongStream.empty();
    }

    @Override
    public byte @Nullable [] get(long key) {
        return null;
    }

    @Override
    public Optional<NodeCache.Saved> wholeMaps() {
        return Optional.empty();
    }

    @Override
    public OptionalInt recordedSize() {
        return OptionalInt.empty();
    }

    @Override
    public Nodes scratch() {
        return cache.create();
    }

    @Override
    public Path replace(Consumer<Consumer<JournalEntry>> author) {
        Path aside = layout.damagedCopy(Instant.now(), FileJournal.FILE);
        try {
            PrivateFiles.createDirectory(aside);
        } catch (IOException e) {
            throw PrivateFiles.failure("keep the damaged journal in", aside, e);
        }
        try (FileJournal copy = new FileJournal(new Disk(), aside, space, true)) {
            copy.replace(out -> journal.inspect(new Inspector(out, out, fault -> {})));
        }
        if (journal.rewrite(end, author).isEmpty()) {
            throw new StorageException(
                    Reason.LOCKED,
                    "Another replica wrote to the space during its repair, so nothing was changed. That replica has"
                            + " a sound copy: compact the space there, which loses nothing.");
        }
        return aside.resolve(FileJournal.FILE);
    }
}
