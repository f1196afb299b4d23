package dev.larch.internal.state;

import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.objects.ObjectOpenCustomHashSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Each memory's latest version by its id. A version has its id, so a set does in half of a map's room. */
final class LatestVersions {
    private static final Hash.Strategy<Object> BY_ID = new Hash.Strategy<>() {
        @Override
        public int hashCode(@Nullable Object versionOrId) {
            return Objects.hashCode(id(versionOrId));
        }

        @Override
        public boolean equals(@Nullable Object a, @Nullable Object b) {
            return Objects.equals(id(a), id(b));
        }
    };

    private final ObjectOpenCustomHashSet<Object> versions = new ObjectOpenCustomHashSet<>(BY_ID);

    private static @Nullable Object id(@Nullable Object versionOrId) {
        return versionOrId instanceof Version version ? version.id : versionOrId;
    }

    void expect(int size) {
        versions.ensureCapacity(size);
    }

    @Nullable
    Version get(String id) {
        return (Version) versions.get(id);
    }

    /** Returns the version whose place it takes. */
    @Nullable
    Version put(Version version) {
        Version earlier = (Version) versions.addOrGet(version);
        if (earlier.equals(version)) {
            return null;
        }
        versions.remove(earlier);
        versions.add(version);
        return earlier;
    }

    void remove(String id) {
        versions.remove(id);
    }

    int size() {
        return versions.size();
    }
}
