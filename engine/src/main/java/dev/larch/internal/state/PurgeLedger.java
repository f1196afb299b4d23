package dev.larch.internal.state;

import dev.larch.Tree;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Erased;
import dev.larch.internal.entry.Change.Forgotten;
import dev.larch.internal.entry.Change.Gone;
import dev.larch.internal.entry.Change.Kept;
import dev.larch.internal.entry.Change.Outlined;
import dev.larch.internal.entry.Change.Reembedded;
import dev.larch.internal.entry.Change.Remembered;
import dev.larch.internal.entry.Change.ShapePage;
import dev.larch.internal.entry.Change.Summarized;
import dev.larch.internal.entry.ChangeCodec;
import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Mentions;
import dev.larch.internal.entry.Out;
import dev.larch.internal.entry.TreeOutline;
import dev.larch.internal.persistence.Redaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Follows a journal, so that a purge edits only the entries that hold something forgotten.
 *
 * <p>A replay without those entries would grow other trees, so a purge ends with an outline of the trees as they are.
 * That has all that changed since the last one, and a purge blanks all summaries that fell since then. To keep both
 * small, a redaction is also due after a bounded amount of other work.
 */
final class PurgeLedger {
    private static final int MOST_LEAVES_BETWEEN = 4096;
    private static final int MOST_SUMMARIES_BETWEEN = 64;

    /** About what a journal adds to an entry. */
    private static final int FRAME = 32;

    private final SpaceState state;
    private final MemoryEntries memories = new MemoryEntries();

    private int lastOutline;
    private int leavesSince;
    private int summariesSince;
    private boolean erasedSince;
    private long liveBytes;
    private long erasedBytes;

    /** Whether the journal holds what no edit can take out: a shape made of vectors, or a forget without its slots. */
    private boolean needsCompaction;

    PurgeLedger(SpaceState state) {
        this.state = state;
    }

    /** Notes an entry before it is applied. A store in memory has nothing to purge, and notes nothing. */
    void note(int entry, Change change, int length) {
        if (!state.journalled) {
            return;
        }
        Mentions.of(change).forEach(id -> memories.names(entry, id));
        if (change instanceof Remembered c) {
            noteVersion(entry, state.catalog().slotLimit(), c, length);
        } else if (change instanceof Kept c) {
            noteVersion(entry, c.slot(), c.version(), length);
        } else if (change instanceof Reembedded c) {
            Optional.ofNullable(state.catalog().at(c.slot())).ifPresent(version -> memories.names(entry, version.id));
        } else if (change instanceof Summarized) {
            summariesSince++;
        } else if (change instanceof Gone c) {
            erasedBytes += FRAME + c.bytes();
        } else if (change instanceof Erased c) {
            erasedBytes += FRAME + c.slots().size() * 16L;
            erasedSince = true;
        } else if (change instanceof Outlined) {
            erasedBytes += erasedSince ? FRAME + length : 0;
            lastOutline = entry;
            leavesSince = 0;
            summariesSince = 0;
            erasedSince = false;
            memories.purged();
        }
        needsCompaction |= change instanceof ShapePage || change instanceof Forgotten;
    }

    private void noteVersion(int entry, int slot, Remembered version, int length) {
        memories.holds(entry, slot);
        leavesSince += version.leaves().size();
        liveBytes += FRAME + length;
    }

    /** Notes a memory before it is erased. */
    void forget(String id) {
        if (!state.journalled) {
            return;
        }
        for (Version version : state.catalog().versions(id)) {
            int bytes = ChangeCodec.encode(state.records().whole(version)).body().length;
            memories.forget(new Gone(version.slot, Math.max(1, version.leaves), bytes));
            leavesSince += version.leaves;
            liveBytes -= FRAME + bytes;
            erasedBytes += FRAME + bytes;
        }
        memories.forget(id);
    }

    /** The published rule routes on the vectors of summaries, which no outline has. */
    private boolean canRedact() {
        return state.journalled && !needsCompaction && state.settings().balanced();
    }

    boolean isDue() {
        return canRedact() && (leavesSince >= MOST_LEAVES_BETWEEN || summariesSince >= MOST_SUMMARIES_BETWEEN);
    }

    boolean worthCompacting() {
        return erasedBytes > Math.max(0, liveBytes);
    }

    Optional<Redaction> redaction() {
        if (!canRedact()) {
            return Optional.empty();
        }
        List<Integer> fallen = new ArrayList<>();
        Outlined outline = state.replay.outlined(outline(Tree.TOPIC, fallen), outline(Tree.TIME, fallen), fallen);
        long[] entries = IntStream.concat(memories.forgotten(), fallen.stream().mapToInt(Integer::intValue))
                .sorted()
                .asLongStream()
                .toArray();
        return Optional.of(new Redaction(
                entries,
                (number, entry) -> ChangeCodec.encode(memories.redacted((int) number, entry)),
                ChangeCodec.encode(outline)));
    }

    private TreeOutline outline(Tree tree, List<Integer> fallen) {
        SummaryEntries.Survey summaries = state.replay.summaryEntries(tree).survey();
        fallen.addAll(summaries.fallen());
        return new TreeOutline(
                state.replay.outlines(tree).changes(state.forest.outline(tree)),
                summaries.standing().stream()
                        .takeWhile(placed -> placed.entry() > lastOutline)
                        .toList());
    }

    byte[] toBytes() {
        Out out = new Out().count(lastOutline).count(leavesSince).count(summariesSince);
        memories.writeTo(out.int64(liveBytes).int64(erasedBytes).flag(needsCompaction));
        return out.toBytes();
    }

    void read(In in) {
        lastOutline = in.count();
        leavesSince = in.count();
        summariesSince = in.count();
        liveBytes = in.int64();
        erasedBytes = in.int64();
        needsCompaction = in.flag();
        memories.read(in);
    }
}
