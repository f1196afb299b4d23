package dev.larch.importers.reader;

import static dev.larch.importers.pass.FieldNames.first;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.importers.pass.FieldNames;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Reads one conversation of ChatGPT's {@code conversations.json}. */
final class ChatGptReader implements HistoryReader<JsonRecord> {
    private final MemoryCollector collector;
    private final Supplier<String> place;

    ChatGptReader(MemoryCollector collector, Supplier<String> place) {
        this.collector = collector;
        this.place = place;
    }

    @Override
    public boolean recognizes(JsonRecord record) {
        return !record.hasAny("text") && record.json().path("mapping").isObject();
    }

    @Override
    public void read(JsonRecord record) {
        AssistantChat chat = AssistantChat.of(collector, record.json(), place.get());
        JsonNode nodes = record.json().path("mapping");
        Map<String, String> parents = new LinkedHashMap<>();
        nodes.forEachEntry((id, node) -> parents.put(id, first(node, "parent")));
        List<String> path = Branches.pathTo(lastNode(record, nodes), parents);
        path.forEach(parents::remove);
        parents.keySet().stream()
                .filter(id -> nodes.path(id).hasNonNull("message"))
                .forEach(id -> collector.skip(SkipReason.BRANCH));
        long line = collector.line();
        path.stream()
                .map(id -> nodes.path(id).path("message"))
                .filter(JsonNode::isObject)
                .forEach(message -> collector.record(line, () -> turn(chat, message)));
    }

    /** Without a current node, the newest leaf stands in. */
    private static String lastNode(JsonRecord record, JsonNode nodes) {
        String current = record.string("current_node");
        Set<String> parents =
                nodes.valueStream().map(node -> first(node, "parent")).collect(Collectors.toSet());
        return nodes.has(current)
                ? current
                : nodes.propertyStream()
                        .filter(node -> !parents.contains(node.getKey()))
                        .max(Comparator.comparingDouble(node ->
                                node.getValue().at("/message/create_time").asDouble()))
                        .map(Map.Entry::getKey)
                        .orElse("");
    }

    private void turn(AssistantChat chat, JsonNode message) {
        JsonNode content = message.path("content");
        JsonNode details = message.path("metadata");
        String type = first(content, "content_type");
        String recipient = FieldNames.key(first(message, "recipient"));
        String role = first(message.path("author"), "role");
        if (!recipient.isEmpty() && !recipient.equals("all")) {
            role = "tool";
        } else if (details.path("is_visually_hidden_from_conversation").asBoolean() || type.endsWith("_context")) {
            role = "system";
        } else if (role.equals("assistant")
                && (details.path("is_thinking_preamble_message").asBoolean()
                        || first(details, "reasoning_status").equals("is_reasoning"))) {
            role = "reasoning";
        }
        chat.turn("a ChatGPT export", message, role, ReplyText.withoutMarkers(MessageContent.text(content)), content);
    }
}
