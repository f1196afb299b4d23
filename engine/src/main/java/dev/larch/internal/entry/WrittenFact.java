package dev.larch.internal.entry;

import dev.larch.Profile;
import java.util.List;

/**
 * A fact that a model wrote for the profile.
 *
 * <pre>
 * fact    text id, text, text kind, text key, long expiry, list of source
 * source  text id, count version
 * </pre>
 *
 * @param expires in microseconds since the epoch; the largest long for never
 */
public record WrittenFact(String id, String text, Profile.Kind kind, String key, long expires, List<Source> sources) {
    /** One version of a memory. */
    public record Source(String id, int version) {
        void writeTo(Out out) {
            out.text(id).count(version);
        }

        static Source read(In in) {
            return new Source(in.text(), in.count());
        }
    }

    void writeTo(Out out) {
        out.text(id).text(text).text(kind.name()).text(key).int64(expires).list(sources, source -> source.writeTo(out));
    }

    static WrittenFact read(In in) {
        return new WrittenFact(
                in.text(),
                in.text(),
                Profile.Kind.valueOf(in.text()),
                in.text(),
                in.int64(),
                in.list(() -> Source.read(in)));
    }
}
