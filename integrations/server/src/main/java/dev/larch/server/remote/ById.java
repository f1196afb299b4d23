package dev.larch.server.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.LarchException;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Node;
import dev.larch.Tree;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;

/** What a remote caller does with an id, since it holds no objects to pass back. */
public final class ById {
    public static final List<String> UPDATE_FIELDS = List.of("id", "text", "time", "ifVersion");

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

    /** Stores the memory in a request, on the condition of its {@code ifVersion} if it has one. */
    public static Memory remember(MemorySpace space, JsonNode request, Fields fields) {
        Memory memory = MemoryJson.read(
                Json.object().<ObjectNode>setAll((ObjectNode) request).without("ifVersion"));
        return fields.integer("ifVersion")
                .map(version -> space.remember(memory, version))
                .orElseGet(() -> space.remember(memory));
    }

    /**
     * Stores a new version with another text and the same other fields, dated now unless a time is given. If the caller
     * names no version and another writer gets in between, it starts again from what that one left.
     */
    public static Memory update(MemorySpace space, Fields fields) {
        String text = fields.requiredString("text");
        Optional<Integer> ifVersion = fields.integer("ifVersion");
        while (true) {
            Memory old = memory(space, fields.requiredString("id"));
            try {
                return space.remember(updated(old, text, fields), ifVersion.orElse(old.version()));
            } catch (LarchException e) {
                if (e.reason() != LarchException.Reason.OTHER_VERSION || ifVersion.isPresent()) {
                    throw e;
                }
            }
        }
    }

    private static Memory updated(Memory old, String text, Fields fields) {
        Memory.Builder updated = old.toBuilder()
                .text(text)
                .time(fields.time("time").orElse(null))
                .history(List.of());
        // A new version keeps these by itself, and giving them again would undo an unlink.
        updated.links(List.of()).feedback(List.of());
        // A caller's vector stands for the old text, unless it stands for an attachment.
        if (old.attachment().isEmpty() && !text.equals(old.text())) {
            updated.vector(null);
        }
        return updated.build();
    }
}
