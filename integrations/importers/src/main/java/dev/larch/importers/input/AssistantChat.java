package dev.larch.importers.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Memory;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One conversation with an assistant. It keeps what was said, and leaves out prompts, tool traffic and reasoning. */
final class AssistantChat {
    private static final Set<String> USERS = Set.of("human", "user");
    private static final Set<String> ASSISTANTS =
            Set.of("gpt", "chatgpt", "assistant", "model", "bot", "ai", "bard", "bing");
    private static final Set<String> PROMPTS = Set.of("system", "developer");
    private static final Set<String> TOOLS = Set.of("tool", "function", "functioncall", "observation", "ipython");
    private static final Set<String> SPOKEN = Set.of("", "text", "inputtext", "outputtext", "audiotranscription");
    private static final List<String> TIMES =
            List.of("time", "timestamp", "created_at", "create_time", "createdAt", "created", "date");

    private final MemoryCollector collector;
    private final String name;
    private final boolean named;
    private String title = "";
    private @Nullable Instant latest;
    private JsonNode start = Json.object();
    private String previousId = "";

    /** A conversation without an id is called by its place, unless the user has named a session. */
    AssistantChat(MemoryCollector collector, String id, String place) {
        this.collector = collector;
        this.named = !id.isEmpty();
        this.name = named ? id : collector.options.session().isEmpty() ? place : collector.options.session();
    }

    static AssistantChat of(MemoryCollector collector, JsonNode header, String place) {
        AssistantChat chat = new AssistantChat(
                collector, first(header, "conversation_id", "uuid", "id", "session_id", "session"), place);
        chat.title = DisplayText.cut(first(header, "title", "name"), 1000);
        chat.start = header;
        return chat;
    }

    static String first(JsonNode object, String... fields) {
        for (String field : fields) {
            JsonNode value = object.path(field);
            if ((value.isTextual() || value.isNumber()) && !value.asText().isBlank()) {
                return value.asText();
            }
        }
        return "";
    }

    String name() {
        return name;
    }

    boolean isNamed() {
        return named;
    }

    boolean hasMessages() {
        return !previousId.isEmpty();
    }

    static boolean isMessage(JsonNode record) {
        boolean openAi = record.has("role")
                && Stream.of("content", "parts", "tool_calls").anyMatch(record::has);
        return !record.has("text") && (openAi || (record.has("from") && record.has("value")));
    }

    /** Reads a message in OpenAI's or ShareGPT's form. */
    void message(JsonNode message) {
        boolean shareGpt = !message.has("role");
        JsonNode content = message.path(shareGpt ? "value" : message.has("content") ? "content" : "parts");
        if (content.isNumber() || content.isBoolean()) {
            throw new IllegalArgumentException("A message's content is " + Json.kind(content) + "; expected text.");
        }
        String text = text(content);
        String role = message.hasNonNull("tool_calls") && MemoryCollector.isBlank(text)
                ? "tool"
                : first(message, "role", "from");
        turn(shareGpt ? "ShareGPT" : "OpenAI messages", message, role, text);
    }

    /** The words in a string, or in a list of strings and typed parts. */
    static String text(JsonNode content) {
        if (content.isArray()) {
            List<String> parts = new ArrayList<>();
            content.forEach(part -> parts.add(text(part)));
            return parts.stream().filter(part -> !part.isBlank()).collect(Collectors.joining("\n\n"));
        }
        if (content.isObject()) {
            boolean spoken = SPOKEN.contains(FieldNames.key(first(content, "type", "content_type")));
            return spoken ? text(content.path(content.has("parts") ? "parts" : "text")) : "";
        }
        return content.isTextual() ? content.textValue() : "";
    }

    void turn(String format, JsonNode message, String role, String text) {
        String key = FieldNames.key(role);
        if (PROMPTS.contains(key)) {
            collector.skip("a system prompt");
        } else if (TOOLS.contains(key)) {
            collector.skip("a tool's call or result");
        } else if (MemoryCollector.isBlank(text)) {
            collector.skip("no text");
        } else {
            String person = first(message, "name", "speaker");
            String side = USERS.contains(key) ? "user" : ASSISTANTS.contains(key) ? "assistant" : role;
            add(format, message, MemoryCollector.name(person.isEmpty() ? side : person), text);
        }
    }

    private void add(String format, JsonNode message, String speaker, String text) {
        // A message without a time takes the one before it, which keeps it in its place.
        String time = first(message, TIMES.toArray(String[]::new));
        if (time.isEmpty() && latest == null) {
            time = first(start, TIMES.toArray(String[]::new));
        }
        if (!time.isEmpty()) {
            latest = collector.time(time, false);
        }
        String own = first(message, "conversation_id", "session_id", "session");
        String session = own.isEmpty() ? name : own;
        String id = first(message, "uuid", "id");
        // Chaining makes "Thanks" in one chat another memory than "Thanks" in the next file of that name.
        previousId = !id.isEmpty() && (named || !own.isEmpty())
                ? collector.ids.of(session, id)
                : collector.ids.of(session, previousId, speaker, text);
        Memory.Builder memory = Memory.builder()
                .id(previousId)
                .text(text)
                .speaker(speaker)
                .session(session)
                .time(latest);
        collector.add(format, session, (title.isEmpty() ? memory : memory.metadata("title", title)).build());
    }
}
