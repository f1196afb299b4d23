package dev.larch.importers.reader;

import static dev.larch.importers.pass.FieldNames.first;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Reads one conversation of Claude's {@code conversations.json}. */
final class ClaudeReader implements HistoryReader<JsonRecord> {
    private static final String UNSHOWN_BLOCK = "```\nThis block is not supported on your current device yet.\n```";

    private final MemoryCollector collector;
    private final Supplier<String> place;

    ClaudeReader(MemoryCollector collector, Supplier<String> place) {
        this.collector = collector;
        this.place = place;
    }

    @Override
    public boolean recognizes(JsonRecord record) {
        return !record.hasAny("text") && record.json().path("chat_messages").isArray();
    }

    @Override
    public void read(JsonRecord record) {
        AssistantChat chat = AssistantChat.of(collector, record.json(), place.get());
        Set<String> abandoned = abandoned(record);
        long line = collector.line();
        for (JsonNode message : record.json().path("chat_messages")) {
            if (abandoned.contains(first(message, "uuid"))) {
                collector.skip(SkipReason.BRANCH);
            } else {
                collector.record(line, () -> turn(chat, message));
            }
        }
    }

    /** Older exports name no parents, and nothing in them tells a branch. Without a current leaf, the newest stands in. */
    private static Set<String> abandoned(JsonRecord record) {
        Map<String, String> parents = new HashMap<>();
        String previous = "";
        String newest = "";
        String newestTime = "";
        boolean linked = false;
        for (JsonNode message : record.json().path("chat_messages")) {
            String id = first(message, "uuid");
            if (!id.isEmpty()) {
                parents.put(id, message.has("parent_message_uuid") ? first(message, "parent_message_uuid") : previous);
                previous = id;
                if (first(message, "created_at").compareTo(newestTime) >= 0) {
                    newest = id;
                    newestTime = first(message, "created_at");
                }
            }
        }
        for (JsonNode message : record.json().path("chat_messages")) {
            linked |= parents.containsKey(first(message, "parent_message_uuid"));
        }
        String leaf = record.string("current_leaf_message_uuid");
        if (!linked) {
            return Set.of();
        }
        Branches.pathTo(parents.containsKey(leaf) ? leaf : lastBelow(newest, parents), parents)
                .forEach(parents::remove);
        return parents.keySet();
    }

    /** An answer may be stamped with its question's time, or a moment before it. */
    private static String lastBelow(String id, Map<String, String> parents) {
        Map<String, String> children = new HashMap<>();
        parents.forEach((child, parent) -> children.put(parent, child));
        String last = id;
        for (String child; (child = children.remove(last)) != null; ) {
            last = child;
        }
        return last;
    }

    private void turn(AssistantChat chat, JsonNode message) {
        // The text field repeats the blocks, reasoning included, so it serves only where there are none.
        JsonNode blocks = message.path("content");
        String text = MessageContent.text(blocks);
        if (text.isEmpty() && blocks.findValuesAsText("type").stream().allMatch("text"::equals)) {
            text = MessageContent.text(message.path("text"));
        }
        String said =
                text.contains(UNSHOWN_BLOCK) ? text.replace(UNSHOWN_BLOCK, "").strip() : text;
        message.path("attachments").forEach(attachment -> collector.skip("a document attached to a message"));
        chat.turn("a Claude export", message, first(message, "sender"), said, blocks);
    }
}
