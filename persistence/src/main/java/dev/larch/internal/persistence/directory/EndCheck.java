package dev.larch.internal.persistence.directory;

import dev.larch.internal.persistence.journal.JournalFormat;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.nodes.Manifest;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Throws if a journal ends before the place that its tally or its manifest records. They are read before the journal,
 * so a writer in another process can only make the journal longer than they say, or replace it after deleting them.
 */
final class EndCheck implements Consumer<JournalPosition> {
    private final SpaceLayout layout;
    private final Optional<JournalTally> tally;
    private final Optional<Manifest> manifest;

    EndCheck(SpaceLayout layout) {
        this.layout = layout;
        this.tally = JournalTally.read(layout.directory());
        this.manifest = Manifest.read(layout.directory());
    }

    @Override
    public void accept(JournalPosition end) {
        if (end.equals(JournalPosition.NONE)) {
            if (layout.lostJournal()) {
                throw JournalFormat.damaged(layout.journal(), "is missing");
            }
            return;
        }
        OptionalLong recorded = Stream.concat(
                        tally.map(JournalTally::position).stream(), manifest.map(Manifest::position).stream())
                .filter(place -> place.identity() == end.identity())
                .mapToLong(JournalPosition::sequence)
                .max();
        if (recorded.orElse(0) > end.sequence()) {
            throw JournalFormat.damaged(
                    layout.journal(),
                    "is damaged: it ends after entry " + end.sequence() + ", but " + recorded.getAsLong()
                            + " were written");
        }
        if (recorded.isEmpty() && knowOfAnotherJournal()) {
            throw JournalFormat.damaged(layout.journal(), "is damaged: it is another copy than the one last written");
        }
    }

    /** A manifest without its maps is an old one. Either file counts only if it has not been withdrawn since. */
    private boolean knowOfAnotherJournal() {
        Path directory = layout.directory();
        return tally.isPresent()
                ? tally.equals(JournalTally.read(directory))
                : manifest.filter(saved -> saved.vouchesFor(directory)).isPresent()
                        && manifest.equals(Manifest.read(directory));
    }
}
