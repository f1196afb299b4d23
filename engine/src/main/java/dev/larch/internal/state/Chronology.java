package dev.larch.internal.state;

import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Collections;
import java.util.List;

/** Versions in time order. Late arrivals wait for {@link #settle}, so that a shuffled batch costs one merge. */
final class Chronology {
    private final ObjectArrayList<Version> sorted = new ObjectArrayList<>();
    private final ObjectArrayList<Version> late = new ObjectArrayList<>();

    void add(Version version) {
        (sorted.isEmpty() || Version.compare(sorted.top(), version) < 0 ? sorted : late).add(version);
    }

    void remove(Version version) {
        settle();
        sorted.remove(Collections.binarySearch(sorted, version, Version::compare));
    }

    void settle() {
        if (late.isEmpty()) {
            return;
        }
        late.sort(Version::compare);
        int end = sorted.size();
        sorted.size(end + late.size());
        for (int waiting = late.size(); waiting > 0; waiting--) {
            Version version = late.get(waiting - 1);
            int at = ~Collections.binarySearch(sorted.subList(0, end), version, Version::compare);
            Object[] elements = ((ObjectArrayList<?>) sorted).elements();
            System.arraycopy(elements, at, elements, at + waiting, end - at);
            sorted.set(at + waiting - 1, version);
            end = at;
        }
        late.clear();
        late.trim();
    }

    List<Version> versions() {
        return Collections.unmodifiableList(sorted);
    }
}
