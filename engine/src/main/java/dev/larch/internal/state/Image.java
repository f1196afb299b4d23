package dev.larch.internal.state;

import dev.larch.Tree;
import dev.larch.internal.classify.Classifier;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.ChangeCodec;
import dev.larch.internal.entry.In;
import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.text.TermIndex;
import dev.larch.internal.tree.time.TimeTree;
import dev.larch.internal.tree.topic.TopicTree;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * The heap's part of a state, saved beside the node store so that a clean open analyses no text and inserts no vector.
 *
 * <p>A save writes only the bytes that differ from the last one. So a small change must change few of them: nothing
 * here is numbered afresh at each save, or written in the order of a hash table.
 */
final class Image {
    /** Raise this when these bytes, any stored value's, a text's terms or statements change; the journal is replayed. */
    private static final int FORMAT = 11;

    private static final int SLOTS_PER_BLOCK = 1_000;

    /** The topic tree is about half of the work, so it has pages of its own, from this number on. */
    private static final int TOPIC_PAGES = 1 << 30;

    /** From so many versions on, a second thread reads those. */
    private static final int WORTH_A_THREAD = 10_000;

    private final SpaceState state;

    Image(SpaceState state) {
        this.state = state;
    }

    void save(NodeStore index) {
        StoredValues values = new StoredValues(index, StoredValues.Kind.IMAGE);
        Pages.write(this::writeTo, (page, number) -> values.put(number, page));
        Pages.write(state.topics()::writeTo, (page, number) -> values.put(TOPIC_PAGES + number, page));
    }

    private void writeTo(DataOutputStream out) throws IOException {
        out.writeInt(FORMAT);
        writeChanges(out, state.created ? List.of(state.settings) : List.of());
        out.writeInt(Classifier.of(state.settings.embedder()).fingerprint());
        List<Version> versions = state.catalog().all();
        out.writeInt(versions.size());
        out.writeInt(state.catalog().slotLimit());
        for (int from = 0, to = 0; from < versions.size(); from = to) {
            while (to < versions.size()
                    && versions.get(to).slot / SLOTS_PER_BLOCK == versions.get(from).slot / SLOTS_PER_BLOCK) {
                to++;
            }
            Pages.writeBlock(out, Catalog.bytesOf(versions.subList(from, to)));
        }

        List<Change> rest = new ArrayList<>(state.annotations().asChanges());
        rest.addAll(state.profile().asChanges());
        for (Tree tree : Tree.values()) {
            rest.addAll(state.summaries(tree).claims());
        }
        writeChanges(out, rest);
        state.timeline().writeTo(out);
        state.terms.writeTo(out);
        state.phrases().writeTo(out);
        state.fields().writeTo(out);
        Pages.writeBlock(out, state.statements().toBytes());
        Pages.writeBlock(out, state.conflictIndex().toBytes());
        Pages.writeBlock(out, state.profile().marksAsBytes());
        Pages.writeBlock(out, state.replay.toBytes());
        Pages.writeBlock(out, state.purges.toBytes());
        for (Tree tree : Tree.values()) {
            state.summaries(tree).writeTo(out);
        }
    }

    void load(NodeStore index) {
        StoredValues values = new StoredValues(index, StoredValues.Kind.IMAGE);
        try (DataInputStream in = Pages.read(values, 0)) {
            readFrom(in, values);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void readFrom(DataInputStream in, StoredValues values) throws IOException {
        int format = in.readInt();
        if (format != FORMAT) {
            throw new StorageException(Reason.NEWER_FORMAT, "Another release saved this index.");
        }
        applyChanges(in);
        if (in.readInt() != Classifier.of(state.settings.embedder()).fingerprint()) {
            throw new IOException("The saved index was made with other weights in the classifier.");
        }
        int count = in.readInt();
        Turns turns = new Turns(state);
        CompletableFuture<TopicTree> topics = CompletableFuture.supplyAsync(
                () -> readTopics(values, turns),
                count < WORTH_A_THREAD ? Runnable::run : work -> new Thread(work, "larch-open").start());
        try {
            readRest(in, count, turns, topics);
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e;
        } finally {
            // The caller closes the file next.
            topics.handle((tree, failure) -> failure).join();
        }
    }

    private TopicTree readTopics(StoredValues values, Turns turns) {
        try (DataInputStream in = Pages.read(values, TOPIC_PAGES)) {
            return TopicTree.readFrom(in, state.records()::vector, turns);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The links are applied while the trees are still empty, so that no lineage changes. */
    private void readRest(DataInputStream in, int count, Turns turns, CompletableFuture<TopicTree> topics)
            throws IOException {
        int slotLimit = in.readInt();
        state.catalog().expect(count, slotLimit);
        List<Version> versions = new ArrayList<>(count);
        while (versions.size() < count) {
            versions.addAll(state.catalog().addAll(new In(Pages.readBlock(in))));
        }
        state.catalog().reserve(slotLimit);
        versions.forEach(state.retirement()::add);
        versions.forEach(state.retirement()::review);
        applyChanges(in);
        TimeTree timeline = TimeTree.readFrom(
                in, Forest.calendar(state), leaf -> state.topics().continuity(leaf));
        state.terms = TermIndex.readFrom(in);
        state.phrases().readFrom(in);
        state.fields().readFrom(in);
        state.statements().read(new In(Pages.readBlock(in)), state.catalog());
        state.conflictIndex().read(new In(Pages.readBlock(in)));
        state.profile().readMarks(new In(Pages.readBlock(in)));
        state.replay.read(new In(Pages.readBlock(in)));
        state.purges.read(new In(Pages.readBlock(in)));
        state.forest = new Forest(state, turns, topics.join(), timeline, versions);
        state.settle();
        for (Tree tree : Tree.values()) {
            state.summaries(tree).readFrom(in);
        }
    }

    private static void writeChanges(DataOutputStream out, List<Change> changes) throws IOException {
        out.writeInt(changes.size());
        for (Change change : changes) {
            JournalEntry entry = ChangeCodec.encode(change);
            out.writeByte(entry.type());
            Pages.writeBlock(out, entry.body());
        }
    }

    private void applyChanges(DataInputStream in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            state.apply(ChangeCodec.decode(new JournalEntry(in.readUnsignedByte(), Pages.readBlock(in))));
        }
    }
}
