package dev.larch.internal.write;

import dev.larch.LarchException;
import dev.larch.Memory;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The condition of one write. It is tested in each draft, and so last under the write lock, on the state that the
 * entries are appended to; a replica that finds the journal longer than it thought drafts again.
 */
public final class VersionCheck {
    private final int expected;
    private @Nullable Seen first;

    /** A memory that is forgotten and stored again is at version 1 again, but in another slot or birth. */
    private record Seen(long birth, int slot, List<String> tags) {}

    /** Expects this version to be the latest; with 0, that there is no such memory. */
    public VersionCheck(int expected) {
        this.expected = expected;
    }

    /** Drafts the one memory of a batch as {@link Draft#remember} does, if the condition holds. */
    public List<Memory> remember(Draft draft, List<Memory> batch) {
        Memory memory = batch.get(0);
        SpaceView state = draft.state();
        Version latest = state.catalog().latest(memory.id());
        if ((latest == null ? 0 : latest.number) != expected) {
            throw refusal(memory, latest == null ? "does not exist" : "is at version " + latest.number);
        }
        if (latest == null) {
            return draft.remember(batch);
        }
        Seen seen = new Seen(
                state.settings().birth(), latest.slot, state.memory(latest).tags());
        Seen before = first == null ? seen : first;
        first = before;
        if (seen.birth != before.birth || seen.slot != before.slot) {
            throw refusal(memory, "was forgotten and stored again");
        }
        // A tag makes no version, so one that was added while the text was embedded is kept.
        Set<String> tags = new LinkedHashSet<>(memory.tags());
        seen.tags.stream().filter(tag -> !before.tags.contains(tag)).forEach(tags::add);
        return draft.remember(List.of(memory.toBuilder().tags(tags).build()));
    }

    private LarchException refusal(Memory memory, String found) {
        return new LarchException(
                LarchException.Reason.OTHER_VERSION,
                "The memory \"%s\" %s; expected %s. Nothing was stored. Read it again."
                        .formatted(memory.id(), found, expected == 0 ? "none with that id" : "version " + expected),
                null);
    }
}
