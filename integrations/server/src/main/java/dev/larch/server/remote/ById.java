package dev.larch.server.remote;

import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Node;
import dev.larch.Tree;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.json.Fields;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.Stream;

/** What a remote caller does with an id, since it holds no objects to pass back. */
public final class ById {
    public static final List<String> UPDATE_FIELDS = List.of("id", "text", "time");

    /** An update reads and then writes, and would bring back what was forgotten in between. Spaces share these. */
    private static final List<Object> LOCKS =
            Stream.generate(Object::new).limit(256).toList();

    private ById() {}

    public static Memory memory(MemorySpace space, String id) {
        return space.get(id)
                .orElseThrow(() -> new NoSuchElementException(
                        "The space \"%s\" has no memory with the id \"%s\".".formatted(space.name(), id)));
    }

    public static Node node(MemorySpace space, String id) {
        for (Tree tree : Tree.values()) {
            if (id.startsWith(EnumNames.of(tree) + ":")) {
                return space.tree(tree)
                        .node(id)
                        .orElseThrow(() -> new NoSuchElementException(
                                "There is no node \"%s\". Writes reshape the trees; get its id again.".formatted(id)));
            }
        }
        throw new IllegalArgumentException(
                "The id is \"%s\"; expected a summary's or node's, which starts with topic: or time:.".formatted(id));
    }

    /** Stores a new version with another text and the same other fields, dated now unless a time is given. */
    public static Memory update(MemorySpace space, Fields fields) {
        String text = fields.requiredString("text");
        synchronized (lock(space)) {
            return space.remember(updated(memory(space, fields.requiredString("id")), text, fields));
        }
    }

    private static Memory updated(Memory old, String text, Fields fields) {
        Memory.Builder updated = old.toBuilder()
                .text(text)
                .time(fields.time("time").orElse(null))
                .history(List.of());
        // A caller's vector stands for the old text, unless it stands for an attachment.
        if (old.attachment().isEmpty() && !text.equals(old.text())) {
            updated.vector(null);
        }
        return updated.build();
    }

    /** Erases those of the memories that exist, and returns their ids. */
    public static List<String> forget(MemorySpace space, List<String> ids) {
        if (ids.isEmpty()) {
            throw new IllegalArgumentException("\"ids\" is missing or empty; expected the ids of memories to forget.");
        }
        synchronized (lock(space)) {
            List<String> present = ids.stream()
                    .distinct()
                    .filter(id -> space.get(id).isPresent())
                    .toList();
            if (!present.isEmpty()) {
                space.forget(present);
            }
            return present;
        }
    }

    public static void forgetAll(MemorySpace space) {
        synchronized (lock(space)) {
            space.forgetAll();
        }
    }

    private static Object lock(MemorySpace space) {
        return LOCKS.get(Math.floorMod(space.name().hashCode(), LOCKS.size()));
    }
}
