package dev.larch.internal.state;

import dev.larch.Tree;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Kept;
import dev.larch.internal.entry.Change.Personalized;
import dev.larch.internal.entry.Change.Reembedded;
import dev.larch.internal.entry.Change.ShapeEnd;
import dev.larch.internal.entry.Change.ShapePage;
import dev.larch.internal.entry.Change.Summarized;
import dev.larch.internal.entry.TreeOutline;
import dev.larch.internal.entry.TreeOutline.Placed;
import dev.larch.internal.persistence.NodeStore;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A state as the entries of a compacted journal, and back: the versions, the rest, and an outline of the trees.
 *
 * <p>The outline is there because forgotten memories helped to form the trees. The published rule, like release 1.0,
 * has the trees' whole shape right after the versions instead. Nothing depends on either: if it is damaged, or in a
 * form that this release does not read, the trees stay as they are planted from the vectors.
 */
final class Checkpoint {
    private final SpaceState state;
    private final StoredValues values;
    private boolean shapeExpected;
    private int pages;

    Checkpoint(SpaceState state, NodeStore nodes) {
        this.state = state;
        this.values = new StoredValues(nodes, StoredValues.Kind.SHAPE);
    }

    void write(Consumer<Change> journal) {
        if (!state.created) {
            return;
        }
        Numbering entries = new Numbering(journal);
        entries.accept(state.settings);
        // The trees' days are those of the zone.
        state.profile().zone().ifPresent(zone -> entries.accept(new Personalized(zone.getId(), "")));
        List<Version> versions = state.catalog().all();
        versions.forEach(
                version -> entries.accept(new Kept(version.slot, state.records().whole(version))));
        if (!state.settings.balanced()) {
            int written = Pages.write(state.forest::writeTo, (page, number) -> entries.accept(new ShapePage(page)));
            entries.accept(new ShapeEnd(written, state.catalog().slotLimit()));
        }
        state.annotations().asChanges().forEach(entries);
        state.profile().asChanges().forEach(entries);
        List<Placed> topicSummaries = writeSummaries(Tree.TOPIC, entries);
        List<Placed> timeSummaries = writeSummaries(Tree.TIME, entries);
        for (Version version : versions) {
            Reembedded putBy = state.records().reembedded(version);
            if (putBy != null) {
                entries.accept(putBy);
            }
        }
        if (state.settings.balanced()) {
            entries.accept(state.replay.outlined(
                    new TreeOutline(Outlines.whole(state.forest.outline(Tree.TOPIC)), topicSummaries),
                    new TreeOutline(Outlines.whole(state.forest.outline(Tree.TIME)), timeSummaries),
                    List.of()));
        }
    }

    private List<Placed> writeSummaries(Tree tree, Numbering entries) {
        List<Placed> places = new ArrayList<>();
        state.summaries(tree).withProse().forEach(node -> {
            Summarized summary = state.summaries(tree).asChange(node);
            entries.accept(summary);
            places.add(new Placed(node, state.tree(tree).lineage(node), summary.covered(), entries.last));
        });
        state.summaries(tree).claims().forEach(entries);
        return places;
    }

    private static final class Numbering implements Consumer<Change> {
        private final Consumer<Change> journal;
        private int last;

        Numbering(Consumer<Change> journal) {
            this.journal = journal;
        }

        @Override
        public void accept(Change change) {
            journal.accept(change);
            last++;
        }
    }

    void expectShape() {
        shapeExpected = true;
    }

    void addPage(ShapePage page) {
        shapeExpected = true;
        values.put(pages++, page.bytes());
    }

    void loadShape(ShapeEnd end) {
        state.catalog().reserve(end.slotLimit());
        if (end.pages() == pages) {
            try (DataInputStream in = Pages.read(values, 0)) {
                state.forest = Forest.read(state, in, state.catalog().all());
                finish();
            } catch (IOException unusable) {
                System.getLogger("dev.larch").log(System.Logger.Level.INFO, "Rebuilding the trees: " + unusable);
            }
        }
        replantIfShapeIsMissing();
    }

    void replantIfShapeIsMissing() {
        if (shapeExpected) {
            state.forest = new Forest(state, state.settings);
            state.catalog().all().forEach(version -> state.forest.insert(version, state.records()::vector));
            finish();
        }
    }

    private void finish() {
        values.removeRun();
        shapeExpected = false;
        pages = 0;
    }
}
