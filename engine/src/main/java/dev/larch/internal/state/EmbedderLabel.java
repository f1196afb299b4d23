package dev.larch.internal.state;

import dev.larch.internal.entry.Change.Created;
import dev.larch.internal.entry.ChangeCodec;
import dev.larch.internal.persistence.Store;
import java.util.List;
import java.util.stream.Stream;

/**
 * The line by which a store names its embedder, so that another is refused as early as it opens. Each journal's first
 * entry names it too, under a checksum, and so those entries overrule a label that was lost or garbled. The line's
 * bytes are part of the stored format.
 *
 * @param model the embedder's id and dimensions, or the empty string if the store has none yet
 * @param origin where the embedder was last found, if it said so
 */
public record EmbedderLabel(String model, String origin) {
    private static final String END_OF_MODEL = " dimensions)";
    private static final String FROM = " from ";

    static EmbedderLabel of(Created settings, String origin) {
        return new EmbedderLabel(
                oneLine(settings.embedder()) + " (" + settings.dimensions() + END_OF_MODEL, oneLine(origin));
    }

    static EmbedderLabel parse(String line) {
        int at = line.endsWith(END_OF_MODEL) ? -1 : line.indexOf(END_OF_MODEL + FROM);
        int end = at + END_OF_MODEL.length();
        return at < 0
                ? new EmbedderLabel(line, "")
                : new EmbedderLabel(line.substring(0, end), line.substring(end + FROM.length()));
    }

    /** The label that a store should have, which has no model if any embedder may write to it. */
    static EmbedderLabel due(Store<?> store, EmbedderLabel own) {
        EmbedderLabel recorded = parse(store.label());
        if (recorded.sameModel(own)) {
            return recorded;
        }
        List<EmbedderLabel> inJournals = store.spaces().stream()
                .flatMap(space -> store.firstEntry(space).stream())
                .map(ChangeCodec::decode)
                .flatMap(change -> change instanceof Created settings ? Stream.of(of(settings, "")) : Stream.empty())
                .distinct()
                .toList();
        // They differ while a change of embedder is unfinished.
        return inJournals.size() == 1 && !inJournals.get(0).sameModel(recorded) ? inJournals.get(0) : recorded;
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\p{Cntrl}", " ");
    }

    public String id() {
        return model.substring(0, Math.max(0, model.lastIndexOf(" (")));
    }

    boolean sameModel(EmbedderLabel other) {
        return model.equals(other.model);
    }

    @Override
    public String toString() {
        return origin.isEmpty() ? model : model + FROM + origin;
    }
}
