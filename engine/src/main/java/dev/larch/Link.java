package dev.larch;

import dev.larch.internal.limit.Limits;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A typed link from one memory to another. Four types mean something to Larch; any other is only kept. */
public final class Link {
    /** The memory is a step that needs the target done first. */
    public static final String DEPENDS_ON = "depends-on";

    /** The memory retires the target, which stays in exports and in recalls as of an earlier time. */
    public static final String REPLACES = "replaces";

    /** The memory and the target look like a conflict, and both hold. */
    public static final String COEXISTS = "coexists";

    /** The memory may repeat what the target says, as a tool call repeats a request, so forgetting the target erases it. */
    public static final String FORGOTTEN_WITH = "forgotten-with";

    private final String type;
    private final String target;
    private final int targetVersion;

    private Link(String type, String target, int targetVersion) {
        this.type = Limits.requiredName("link's type", type);
        this.target = Limits.requiredName("link's target", target);
        this.targetVersion = Limits.range("target's version", targetVersion, 0, Integer.MAX_VALUE);
    }

    /** A link to a memory as it is when the link is stored. */
    public static Link of(String type, String target) {
        return new Link(type, target, 0);
    }

    /** A link that was made when the target had this version, as an export records it. */
    public static Link of(String type, String target, int targetVersion) {
        return new Link(type, target, targetVersion);
    }

    /** The link's type. */
    public String type() {
        return type;
    }

    /** The id of the memory that it leads to. */
    public String target() {
        return target;
    }

    /** The target's version when the link was made; 0 until the link is stored. */
    public int targetVersion() {
        return targetVersion;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Link link
                && type.equals(link.type)
                && target.equals(link.target)
                && targetVersion == link.targetVersion;
    }

    @Override
    public int hashCode() {
        return Objects.hash(type, target, targetVersion);
    }

    @Override
    public String toString() {
        return "Link[" + type + " " + target + ", version " + targetVersion + "]";
    }
}
