package dev.larch.server.access;

import dev.larch.Larch;
import dev.larch.MemorySpace;
import java.util.List;
import java.util.Map;

/** A store as one token sees it. This is the one place where a grant is enforced. */
public final class GrantedStore {
    private final Larch larch;
    private final Grant grant;

    public GrantedStore(Larch larch, Grant grant) {
        this.larch = larch;
        this.grant = grant;
    }

    public Grant grant() {
        return grant;
    }

    public MemorySpace space(Access access, String name) {
        if (!grant.allows(access, name)) {
            throw new AccessDenied(access == Access.READ ? "read that space" : "write to that space");
        }
        return larch.space(name);
    }

    public List<String> spaces() {
        return larch.spaces().stream()
                .filter(name -> grant.allows(Access.READ, name))
                .toList();
    }

    public Map<String, Long> metrics() {
        if (!grant.metrics()) {
            throw new AccessDenied("read the metrics");
        }
        return larch.metrics();
    }
}
