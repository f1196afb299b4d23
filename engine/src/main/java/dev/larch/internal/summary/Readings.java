package dev.larch.internal.summary;

import dev.larch.internal.state.SpaceState;
import dev.larch.internal.state.Version;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The leaves that were read last. Every node above a leaf may want its sentences, and analysing them is most of the
 * cost of an extract. For one thread.
 */
public final class Readings {
    private static final int KEPT = 4096;

    private record Entry(Version version, List<Reading> sentences) {}

    private final Map<Integer, Entry> latest = new LinkedHashMap<>(16, 0.75f, true);

    /** The version is compared too, since a space that was erased in the meantime numbers its leaves afresh. */
    List<Reading> of(SpaceState state, int leaf) {
        Version version = state.catalog().of(leaf);
        Entry entry = latest.get(leaf);
        if (entry == null || entry.version() != version) {
            entry = new Entry(version, Reading.of(state, leaf));
            latest.put(leaf, entry);
            if (latest.size() > KEPT) {
                latest.remove(latest.keySet().iterator().next());
            }
        }
        return entry.sentences();
    }
}
