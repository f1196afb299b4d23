package dev.larch.internal.state;

import dev.larch.internal.entry.Change.Created;
import dev.larch.internal.entry.ChangeCodec;
import dev.larch.internal.persistence.Store;
import java.util.List;
import java.util.stream.Stream;

/**
 * The line by which a store names its embedder, so that another is refused as early as it opens. Each journal's first
 * entry names it too, under a checksum, and so those entries overrule a label that was lost or garbled.
 */
final class EmbedderLabel {
    private EmbedderLabel() {}

    /** The label's bytes are part of the stored format. */
    static String of(Created settings) {
        return settings.embedder().replaceAll("\\p{Cntrl}", " ") + " (" + settings.dimensions() + " dimensions)";
    }

    /** The label that a store should have, or nothing if any embedder may write to it. */
    static String due(Store<?> store, String own) {
        String recorded = store.label();
        if (recorded.equals(own)) {
            return own;
        }
        List<String> inJournals = store.spaces().stream()
                .flatMap(space -> store.firstEntry(space).stream())
                .map(ChangeCodec::decode)
                .flatMap(change -> change instanceof Created settings ? Stream.of(of(settings)) : Stream.empty())
                .distinct()
                .toList();
        // They differ while a change of embedder is unfinished.
        return inJournals.size() == 1 ? inJournals.get(0) : recorded;
    }
}
