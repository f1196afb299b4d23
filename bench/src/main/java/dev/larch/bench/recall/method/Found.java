package dev.larch.bench.recall.method;

import dev.larch.bench.data.Item;
import java.util.function.Predicate;

/**
 * One hit. A summary takes a place and tokens like a memory, but earns no credit for the memories under it.
 *
 * @param line the hit as a prompt would show it
 * @param covers which other memories it stands for, as their summary or as a repeat
 */
public record Found(String id, boolean summary, String line, Predicate<String> covers) {
    private static final int CHARACTERS_PER_TOKEN = 4;

    public static Found of(Item item) {
        return new Found(item.id(), false, item.line(), id -> false);
    }

    /** An estimate, which is the same for every method. */
    public int tokens() {
        return (line.length() + CHARACTERS_PER_TOKEN - 1) / CHARACTERS_PER_TOKEN;
    }
}
