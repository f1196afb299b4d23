package dev.larch.internal.state;

import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.impl.bag.mutable.HashBag;
import org.eclipse.collections.impl.set.mutable.UnifiedSet;

/** One shared copy of each name that is in use. A name is gone with its last use. */
final class Names {
    private final UnifiedSet<String> pool = new UnifiedSet<>();
    private final MutableBag<String> uses = new HashBag<>();

    String add(String name) {
        if (name.isEmpty()) {
            return "";
        }
        String shared = pool.put(name);
        uses.add(shared);
        return shared;
    }

    void remove(String name) {
        if (uses.remove(name) && !uses.contains(name)) {
            pool.remove(name);
        }
    }
}
