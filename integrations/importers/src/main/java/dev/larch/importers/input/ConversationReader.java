package dev.larch.importers.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Memory;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads one conversation as ChatGPT, Claude or LoCoMo lays it out. */
final class ConversationReader {
    private static final Pattern SESSION = Pattern.compile("session_\\d{1,9}");

    /** ChatGPT's markers for citations, which its own page replaces with links. */
    private static final Pattern CITATION =
            Pattern.compile("【[^【】†]{1,40}†[^【】]{0,200}】|\ue200(?:file)?cite[^\ue201]{0,400}\ue201");

    private final MemoryCollector collector;
    private int conversations;

    ConversationReader(MemoryCollector collector) {
        this.collector = collector;
    }

    static boolean recognizes(JsonNode record) {
        return !record.has("text")
                && (record.path("mapping").isObject()
                        || record.path("chat_messages").isArray()
                        || hasSessions(record.path("conversation"))
                        || hasSessions(record));
    }

    private static boolean hasSessions(JsonNode object) {
        return object.properties().stream()
                .anyMatch(field -> field.getValue().isArray()
                        && SESSION.matcher(field.getKey()).matches());
    }

    void read(JsonNode record) {
        conversations++;
        String place = collector.file.stem() + "#" + conversations;
        if (record.has("mapping")) {
            chatGpt(record, AssistantChat.of(collector, record, place));
        } else if (record.has("chat_messages")) {
            claude(record, AssistantChat.of(collector, record, place));
        } else {
            String id = AssistantChat.first(record, "sample_id");
            locomo(record.has("conversation") ? record.path("conversation") : record, id.isEmpty() ? place : id);
        }
    }

    /** Edits and regenerated answers leave branches. The conversation is the path to the node that was shown last. */
    private void chatGpt(JsonNode record, AssistantChat chat) {
        JsonNode nodes = record.path("mapping");
        Deque<JsonNode> path = new ArrayDeque<>();
        Set<String> shown = new HashSet<>();
        for (String id = lastNode(record); nodes.has(id); id = AssistantChat.first(nodes.path(id), "parent")) {
            if (!shown.add(id)) {
                throw new IllegalArgumentException("The conversation's messages are their own ancestors.");
            }
            path.addFirst(nodes.path(id).path("message"));
        }
        for (Map.Entry<String, JsonNode> node : nodes.properties()) {
            if (!shown.contains(node.getKey()) && node.getValue().hasNonNull("message")) {
                collector.skip("on a branch that an edit left behind");
            }
        }
        for (JsonNode message : path) {
            if (message.isObject()) {
                String recipient = AssistantChat.first(message, "recipient");
                boolean toTool =
                        !recipient.isEmpty() && !FieldNames.key(recipient).equals("all");
                boolean hidden = message.path("metadata")
                        .path("is_visually_hidden_from_conversation")
                        .asBoolean();
                String role = toTool ? "tool" : hidden ? "system" : AssistantChat.first(message.path("author"), "role");
                String text = AssistantChat.text(message.path("content").path("parts"));
                chat.turn(
                        "a ChatGPT export",
                        message,
                        role,
                        CITATION.matcher(text).replaceAll(""));
            }
        }
    }

    /** Without a current node, the newest leaf stands in. */
    private static String lastNode(JsonNode record) {
        String current = AssistantChat.first(record, "current_node");
        if (record.path("mapping").has(current)) {
            return current;
        }
        return record.path("mapping").properties().stream()
                .filter(node -> node.getValue().path("children").isEmpty())
                .max(Comparator.comparingDouble(node ->
                        node.getValue().path("message").path("create_time").asDouble()))
                .map(Map.Entry::getKey)
                .orElse("");
    }

    private void claude(JsonNode record, AssistantChat chat) {
        for (JsonNode message : record.path("chat_messages")) {
            // The text field repeats the blocks, reasoning included, so it serves only where there are none.
            JsonNode blocks = message.path("content");
            boolean onlyBlankText = AssistantChat.text(blocks).isEmpty()
                    && blocks.findValuesAsText("type").stream().allMatch("text"::equals);
            String text = AssistantChat.text(onlyBlankText ? message.path("text") : blocks);
            chat.turn("a Claude export", message, AssistantChat.first(message, "sender"), text);
        }
    }

    private void locomo(JsonNode conversation, String name) {
        collector.findings.severalConversations |= conversations > 1;
        String prefix =
                collector.findings.severalConversations && !collector.options.spacePerConversation() ? name + "/" : "";
        List<String> sessions = conversation.properties().stream()
                .map(Map.Entry::getKey)
                .filter(SESSION.asMatchPredicate())
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .toList();
        for (String session : sessions) {
            String date = AssistantChat.first(conversation, session + "_date_time");
            Instant time = date.isEmpty() ? null : collector.time(date, false);
            for (JsonNode turn : conversation.path(session)) {
                String caption = AssistantChat.first(turn, "blip_caption");
                String text = AssistantChat.first(turn, "text") + (caption.isEmpty() ? "" : " " + caption);
                String id = AssistantChat.first(turn, "dia_id");
                if (MemoryCollector.isBlank(text)) {
                    collector.skip("no text");
                    continue;
                }
                Memory.Builder memory = Memory.builder()
                        .id(id.isEmpty() ? "" : prefix + id)
                        .text(text)
                        .speaker(MemoryCollector.name(AssistantChat.first(turn, "speaker")))
                        .session(prefix + session.substring("session_".length()))
                        .time(time);
                collector.add("LoCoMo", name, memory.build());
            }
        }
    }
}
