package dev.larch.internal.state;

import dev.larch.Memory;
import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import dev.larch.internal.entry.Units;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the heap holds of one version of a memory: enough to order and filter it without reading the node store. */
public final class Version {
    /** The expiry of a memory that has none. */
    public static final long NEVER = Long.MAX_VALUE;

    public final int slot;
    public final int leaves;
    public final String id;
    public final int number;
    public final long time;
    public final long expires;
    public final String speaker;
    public final String session;
    public final String key;
    public final boolean pinned;

    boolean retired;

    /** Most memories have one version, and none of this. */
    private @Nullable Chain chain;

    private static final class Chain {
        @Nullable
        Version earlier;

        @Nullable
        Version later;

        /** The slot of the first of its memory's versions that have kept this time. */
        int firstSlot;
    }

    Version(int slot, int leaves, Memory memory, Names names) {
        this.slot = slot;
        this.leaves = leaves;
        id = memory.id();
        number = memory.version();
        time = Units.micros(memory.time());
        expires = memory.expires().map(Units::micros).orElse(NEVER);
        speaker = names.add(memory.speaker());
        session = names.add(memory.session());
        key = memory.key().isEmpty() ? "" : memory.key();
        pinned = memory.pinned();
    }

    Version(In in, Supplier<String> name) {
        slot = in.count();
        leaves = in.count();
        id = in.text();
        number = in.count();
        time = in.int64();
        expires = in.flag() ? in.int64() : NEVER;
        speaker = name.get();
        session = name.get();
        key = in.flag() ? in.text() : "";
        pinned = in.flag();
    }

    void writeTo(Out out, Consumer<String> name) {
        out.count(slot).count(leaves).text(id).count(number).int64(time).flag(expires != NEVER);
        if (expires != NEVER) {
            out.int64(expires);
        }
        name.accept(speaker);
        name.accept(session);
        out.flag(!key.isEmpty());
        if (!key.isEmpty()) {
            out.text(key);
        }
        out.flag(pinned);
    }

    /** Makes this the version after another. */
    void follow(Version earlier) {
        earlier.chain().later = this;
        chain().earlier = earlier;
        chain().firstSlot = earlier.time == time ? earlier.firstSlot() : slot;
    }

    private Chain chain() {
        if (chain == null) {
            chain = new Chain();
            chain.firstSlot = slot;
        }
        return chain;
    }

    @Nullable
    Version earlier() {
        return chain == null ? null : chain.earlier;
    }

    @Nullable
    Version later() {
        return chain == null ? null : chain.later;
    }

    private int firstSlot() {
        return chain == null ? slot : chain.firstSlot;
    }

    /** Whether a later version, a later holder of its key or a link has retired it. */
    public boolean retired() {
        return retired;
    }

    /** The earliest version from this one back whose number is at least the given one. */
    public Version asOf(int wanted) {
        Version version = this;
        for (Version earlier = earlier(); earlier != null && earlier.number >= wanted; earlier = earlier.earlier()) {
            version = earlier;
        }
        return version;
    }

    public boolean isTurn() {
        return !speaker.isEmpty() || !session.isEmpty();
    }

    /** Whether a model or a tool said it, which speak only when they are spoken to. */
    public boolean isReply() {
        return speaker.equalsIgnoreCase("assistant") || speaker.equalsIgnoreCase("tool");
    }

    /** Orders by time, then by arrival. */
    public static int compare(Version a, Version b) {
        return a.time != b.time ? Long.compare(a.time, b.time) : Integer.compare(a.slot, b.slot);
    }

    /** As {@link #compare}, but a correction stays where the version that it corrects was. */
    public static int compareAsFirstSaid(Version a, Version b) {
        return a.time == b.time && a.firstSlot() != b.firstSlot()
                ? Integer.compare(a.firstSlot(), b.firstSlot())
                : compare(a, b);
    }
}
