package dev.larch.internal.state;

import dev.larch.Tree;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Kept;
import dev.larch.internal.entry.Change.Personalized;
import dev.larch.internal.entry.Change.Reembedded;
import dev.larch.internal.entry.Change.ShapeEnd;
import dev.larch.internal.entry.Change.ShapePage;
import dev.larch.internal.persistence.NodeStore;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * A state as the entries of a compacted journal, and back: the versions, the trees' shape, and then the rest.
 *
 * <p>The shape is there because forgotten memories helped to form it. Nothing depends on it: if it is damaged, or in a
 * form that this release does not read, the trees are planted again from the vectors.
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
        journal.accept(state.settings);
        // The shape's days are those of the zone.
        state.profile().zone().ifPresent(zone -> journal.accept(new Personalized(zone.getId(), "")));
        List<Version> versions = state.catalog().all();
        versions.forEach(
                version -> journal.accept(new Kept(version.slot, state.records().whole(version))));
        int written = Pages.write(state.forest::writeTo, (page, number) -> journal.accept(new ShapePage(page)));
        journal.accept(new ShapeEnd(written, state.catalog().slotLimit()));
        state.annotations().asChanges().forEach(journal);
        state.profile().asChanges().forEach(journal);
        for (Tree tree : Tree.values()) {
            state.summaries(tree).checkpoint(journal);
            state.summaries(tree).claims().forEach(journal);
        }
        for (Version version : versions) {
            Reembedded putBy = state.records().reembedded(version);
            if (putBy != null) {
                journal.accept(putBy);
            }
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
            try (DataInputStream in = Pages.read(values)) {
                state.forest = new Forest(state, in, state.catalog().all());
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
