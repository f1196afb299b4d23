package dev.larch.internal.persistence.directory;

import static java.util.Objects.requireNonNull;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.FileJournal;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.journal.JournalReader;
import dev.larch.internal.persistence.nodes.HeapNodes;
import dev.larch.internal.persistence.nodes.Manifest;
import dev.larch.internal.persistence.nodes.MapRemains;
import dev.larch.internal.persistence.nodes.NodeCache;
import dev.larch.internal.persistence.nodes.Nodes;
import dev.larch.internal.persistence.nodes.ScratchNodes;
import dev.larch.internal.persistence.space.Salvage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is left of a damaged space in a directory. Its writer's lock is held. */
final class DirectorySalvage implements Salvage {
    private final SpaceLayout layout;
    private final boolean offHeap;
    private final Consumer<Consumer<Consumer<JournalEntry>>> rewriter;
    private final Optional<JournalTally> tally;
    private final MapRemains maps;

    /** Starts a repair, whose rewriter puts an author's entries in the journal's place and deletes the other files. */
    DirectorySalvage(SpaceLayout layout, boolean offHeap, Consumer<Consumer<Consumer<JournalEntry>>> rewriter) {
        this.layout = layout;
        this.offHeap = offHeap;
        this.rewriter = rewriter;
        this.tally = JournalTally.read(layout.directory());
        try {
            this.maps = new MapRemains(layout.directory());
        } catch (IOException e) {
            throw PrivateFiles.failure("read", layout.directory(), e);
        }
    }

    @Override
    public void entries(Consumer<JournalEntry> entries, Runnable gap) {
        try (JournalReader reader = JournalReader.open(layout.journal())) {
            if (reader != null) {
                reader.salvage(entries, line -> gap.run());
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("read", layout.journal(), e);
        }
        gap.run();
    }

    @Override
    public LongStream keys() {
        return maps.keys();
    }

    @Override
    public byte @Nullable [] get(long key) {
        return maps.get(key);
    }

    @Override
    public Optional<NodeCache.Saved> wholeMaps() {
        Optional<Manifest> latest = Manifest.read(layout.directory()).filter(manifest -> isLatest(manifest.position()));
        Optional<NodeCache.Saved> whole = latest.flatMap(manifest -> MapRemains.intact(layout.directory(), manifest));
        if (latest.isPresent() && whole.isEmpty() && keys().findAny().isPresent()) {
            Log.warn("The maps in " + layout.directory()
                    + " are damaged too, so a memory that only they hold may be garbled");
        }
        return whole;
    }

    /** A power cut can bring back a manifest that the journal has since left behind. */
    private boolean isLatest(JournalPosition saved) {
        try (JournalReader reader = JournalReader.open(layout.journal())) {
            return tally.stream().map(JournalTally::position).allMatch(saved::reaches)
                    && (reader == null
                            || reader.isOtherThan(saved)
                            || reader.salvage(entry -> {}, gap -> {}) <= saved.sequence());
        } catch (IOException e) {
            throw PrivateFiles.failure("read", layout.journal(), e);
        }
    }

    @Override
    public OptionalInt recordedSize() {
        return tally.stream().mapToInt(JournalTally::size).findAny();
    }

    @Override
    public Nodes scratch() {
        return offHeap ? new ScratchNodes() : new HeapNodes();
    }

    @Override
    public Path replace(Consumer<Consumer<JournalEntry>> author) {
        Path original = keepOriginals();
        rewriter.accept(author);
        return original;
    }

    /** Returns the journal's copy, or the first other one. */
    private Path keepOriginals() {
        Instant now = Instant.now();
        Path aside = requireNonNull(layout.damagedCopy(now, FileJournal.FILE).getParent());
        Stream<Path> journals = Stream.of(FileJournal.FILE, FileJournal.DRAFT).map(layout.directory()::resolve);
        List<Path> copies = new ArrayList<>();
        try {
            PrivateFiles.createDirectory(aside);
            for (Path file : Stream.concat(journals.filter(Files::exists), layout.derivedFiles().stream())
                    .toList()) {
                Path copy = layout.damagedCopy(now, file.getFileName().toString());
                PrivateFiles.copy(file, copy);
                PrivateFiles.sync(copy);
                copies.add(copy);
            }
            PrivateFiles.syncDirectory(aside);
        } catch (IOException e) {
            throw PrivateFiles.failure("keep the damaged files in", aside, e);
        }
        return copies.isEmpty() ? aside : copies.get(0);
    }

    @Override
    public void close() {
        maps.close();
    }
}
