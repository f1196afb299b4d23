package dev.larch.internal.state;

import dev.larch.Memory;
import dev.larch.Tree;
import dev.larch.internal.classify.Classifier;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Claimed;
import dev.larch.internal.entry.Change.Created;
import dev.larch.internal.entry.Change.Erased;
import dev.larch.internal.entry.Change.FedBack;
import dev.larch.internal.entry.Change.Forgotten;
import dev.larch.internal.entry.Change.Gone;
import dev.larch.internal.entry.Change.Kept;
import dev.larch.internal.entry.Change.Linked;
import dev.larch.internal.entry.Change.Outlined;
import dev.larch.internal.entry.Change.Personalized;
import dev.larch.internal.entry.Change.Profiled;
import dev.larch.internal.entry.Change.Queued;
import dev.larch.internal.entry.Change.Reembedded;
import dev.larch.internal.entry.Change.Relinked;
import dev.larch.internal.entry.Change.Remembered;
import dev.larch.internal.entry.Change.ShapeEnd;
import dev.larch.internal.entry.Change.ShapePage;
import dev.larch.internal.entry.Change.Tagged;
import java.util.List;
import java.util.Optional;

/** What each kind of change does to a space's memories, trees and indexes. */
final class Applier {
    private final SpaceState state;
    private final Checkpoint checkpoint;

    /** Whether a version was forgotten or retired since the summaries last settled. */
    private boolean retracted;

    Applier(SpaceState state, Checkpoint checkpoint) {
        this.state = state;
        this.checkpoint = checkpoint;
    }

    /** An id may be unknown here only after a repair has dropped its memory; such a change is passed over. */
    void apply(Change change) {
        state.created = true;
        if (change instanceof Created c) {
            state.settings = c;
            state.forest = new Forest(state, c);
        } else if (change instanceof Kept c) {
            checkpoint.expectShape();
            add(c.slot(), c.version());
        } else if (change instanceof Gone c) {
            state.catalog().reserve(c.slot() + c.slots());
        } else if (change instanceof ShapePage c) {
            checkpoint.addPage(c);
        } else if (change instanceof ShapeEnd c) {
            checkpoint.loadShape(c);
        } else {
            checkpoint.replantIfShapeIsMissing();
            applyToWholeState(change);
        }
    }

    private void applyToWholeState(Change change) {
        if (change instanceof Remembered c) {
            int slot = state.catalog().slotLimit();
            add(slot, c);
            state.forest.insert(
                    state.catalog().of(slot),
                    leaf -> c.leaves().get(leaf - slot).vector());
        } else if (change instanceof Forgotten c) {
            c.ids().forEach(this::forget);
        } else if (change instanceof Erased c) {
            c.ids().forEach(this::forget);
            if (c.ids().isEmpty()) {
                c.slots()
                        .forEach(slot ->
                                Optional.ofNullable(state.catalog().at(slot)).ifPresent(version -> forget(version.id)));
            }
        } else if (change instanceof Outlined c) {
            state.catalog().reserve(c.slotLimit());
            state.profile().readUpTo(c.unreadFrom());
        } else if (change instanceof Tagged c && state.has(c.id())) {
            Version version = state.require(c.id());
            Memory before = state.records().memory(version).build();
            Memory tagged = before.toBuilder().tags(c.tags()).build();
            state.records().put(version.slot, tagged);
            state.fields().remove(version.slot, before);
            state.fields().add(version.slot, tagged);
            state.profile().tag(c.id(), c.tags());
        } else if (change instanceof Personalized c) {
            state.profile().apply(c);
            state.forest.timeline.calendar(Forest.calendar(state));
        } else if (change instanceof Profiled c) {
            state.profile().apply(c);
        } else if (change instanceof Linked c && state.has(c.id())) {
            relink(new Relinked(c.id(), state.annotations().links().keys(c.id()), c.links()));
        } else if (change instanceof Relinked c && state.has(c.id())) {
            relink(c);
        } else if (change instanceof FedBack c && state.has(c.id())) {
            state.annotations().add(c);
        } else if (change instanceof Queued c && state.has(c.id())) {
            state.annotations().queue(c);
        } else if (change instanceof Claimed c) {
            state.summaries(c.tree()).claim(c);
        } else if (change instanceof Reembedded c && state.catalog().at(c.slot()) != null) {
            state.records().put(c);
        }
    }

    private void relink(Relinked change) {
        change.removed().forEach(key -> state.annotations().links().remove(change.id(), key));
        change.put().forEach(link -> state.annotations().links().put(change.id(), link));
        state.retirement().after(change, this::retract);
    }

    private void add(int slot, Remembered version) {
        Memory memory = version.memory();
        List<String> pieces = state.records().put(slot, version);
        for (int i = 0; i < pieces.size(); i++) {
            state.terms.add(slot + i, memory.speaker(), pieces.get(i));
        }
        state.phrases().add(slot, memory.text());
        state.fields().add(slot, memory);
        Runnable file = () -> state.retirement().add(state.catalog().add(slot, pieces.size(), memory));
        state.retirement().around(memory.id(), memory.key(), file, this::retract);
        state.statements().add(state.catalog().of(slot), version, Classifier.of(state.settings.embedder()));
        state.profile().tag(memory.id(), memory.tags());
    }

    private void forget(String id) {
        state.purges.forget(id);
        if (state.has(id)) {
            state.retirement().around(id, "", () -> remove(id), this::retract);
        }
    }

    private void remove(String id) {
        for (Version version : state.catalog().versions(id)) {
            for (int leaf = version.slot; leaf < version.slot + version.leaves; leaf++) {
                state.terms.remove(leaf, version.speaker, state.text(leaf));
            }
            state.phrases().remove(version.slot);
            state.fields().remove(version.slot, state.records().memory(version).build());
            state.forest.remove(version);
            state.records().remove(version);
            state.retirement().remove(version);
            state.statements().remove(version);
        }
        state.catalog().remove(id);
        state.annotations().remove(id);
        state.profile().remove(id);
        retracted = true;
    }

    private void retract(Version version) {
        state.forest.touch(version);
        retracted = true;
    }

    /** Brings what follows from a run of changes up to date. */
    void settle() {
        checkpoint.replantIfShapeIsMissing();
        state.replay.settle();
        state.conflictIndex().catchUp();
        for (Tree tree : Tree.values()) {
            state.summaries(tree).settle(retracted);
        }
        retracted = false;
    }
}
