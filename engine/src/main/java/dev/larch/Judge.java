package dev.larch;

/**
 * Tells real conflicts from facts that only look alike. It is called in the background, and retires nothing unless
 * {@link Larch.Builder#judgeRetires} lets it.
 */
@FunctionalInterface
public interface Judge {
    /** Whether the newer memory makes the older one untrue. If not, the two are linked as {@link Link#COEXISTS}. */
    boolean contradicts(Conflict conflict);
}
