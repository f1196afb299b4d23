package dev.larch.internal.summary;

import dev.larch.internal.state.Areas;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The leaves that were read last. Every node above a leaf may want its sentences, and analysing them is most of the
 * cost of an extract. For one thread.
 */
public final class Readings {
    /** A phrase takes some 200 bytes once it is read, and a leaf has from none to many hundreds. */
    private static final int WORDS_KEPT = 40_000;

    private static final class Entry {
        final Version version;
        final List<Reading> sentences;
        float @Nullable [] areas;

        Entry(Version version, List<Reading> sentences) {
            this.version = version;
            this.sentences = sentences;
        }

        int words() {
            return 1
                    + sentences.stream()
                            .mapToInt(sentence -> 1 + sentence.phrases().size())
                            .sum();
        }
    }

    private final Map<Integer, Entry> latest = new LinkedHashMap<>(16, 0.75f, true);
    private int words;

    List<Reading> of(SpaceView state, int leaf) {
        return entry(state, leaf).sentences;
    }

    float[] areas(SpaceView state, int leaf) {
        Entry entry = entry(state, leaf);
        if (entry.areas == null) {
            entry.areas = Areas.of(state, leaf);
        }
        return entry.areas;
    }

    /** The version is compared too, since a space that was erased in the meantime numbers its leaves afresh. */
    private Entry entry(SpaceView state, int leaf) {
        Version version = state.catalog().of(leaf);
        Entry entry = latest.get(leaf);
        if (entry == null || entry.version != version) {
            entry = new Entry(version, Reading.of(state, leaf));
            keep(leaf, entry);
        }
        return entry;
    }

    private void keep(int leaf, Entry entry) {
        Entry replaced = latest.put(leaf, entry);
        words += entry.words() - (replaced == null ? 0 : replaced.words());
        for (Iterator<Entry> oldest = latest.values().iterator(); words > WORDS_KEPT; oldest.remove()) {
            words -= oldest.next().words();
        }
    }
}
