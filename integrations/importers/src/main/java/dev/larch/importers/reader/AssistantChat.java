package dev.larch.importers.reader;

import static dev.larch.importers.pass.FieldNames.first;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Memory;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.Json;
import dev.larch.importers.pass.FieldNames;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One conversation with an assistant. It keeps what was said, and leaves out prompts, tool traffic and reasoning. */
final class AssistantChat {
    private static final Set<String> USERS = Set.of("human", "user");
    private static final Set<String> ASSISTANTS =
            Set.of("gpt", "chatgpt", "assistant", "model", "bot", "ai", "bard", "bing");
    private static final Set<String> PROMPTS = Set.of("system", "developer");
    private static final Set<String> TOOLS = Set.of("tool", "function", "functioncall", "observation", "ipython");
    private static final Set<String> REASONING = Set.of("think", "thinking", "reasoning", "thought");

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

    static AssistantChat of(MemoryCollector collector, JsonNode conversation, String place) {
        JsonNode header = JsonRecord.heading(conversation);
        AssistantChat chat = new AssistantChat(
                collector, first(header, "conversation_id", "uuid", "id", "session_id", "session"), place);
        chat.title = DisplayText.cut(first(header, "title", "name"), 1000);
        chat.start = header;
        return chat;
    }

    private static String time(JsonNode object) {
        return first(object, "time", "timestamp", "created_at", "create_time", "createdAt", "created", "date");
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
        return !record.has("text") && (openAi || isLangChain(record) || (record.has("from") && record.has("value")));
    }

    /** Its role is its type, and it may stand under {@code data}. */
    private static boolean isLangChain(JsonNode record) {
        return !record.has("role")
                && record.has("type")
                && (record.has("additional_kwargs") || record.path("data").has("additional_kwargs"));
    }

    /** Reads a message in OpenAI's, LangChain's or ShareGPT's form. */
    void message(JsonNode record) {
        boolean langChain = isLangChain(record);
        boolean shareGpt = !langChain && !record.has("role");
        JsonNode message = langChain && record.has("data") ? record.path("data") : record;
        JsonNode content = message.path(shareGpt ? "value" : message.has("content") ? "content" : "parts");
        if (content.isNumber() || content.isBoolean()) {
            throw new IllegalArgumentException("A message's content is " + Json.kind(content) + "; expected text.");
        }
        String text = MessageContent.text(content.isNull() ? message.path("refusal") : content);
        boolean calls = (!message.path("tool_calls").isEmpty() || message.hasNonNull("function_call"))
                && MemoryCollector.isBlank(text);
        turn(
                langChain ? "LangChain messages" : shareGpt ? "ShareGPT" : "OpenAI messages",
                message,
                calls ? "tool" : first(record, "role", "from", "type"),
                text,
                content);
    }

    /** Takes a message with the text that was found in its content. */
    void turn(String format, JsonNode message, String role, String text, JsonNode content) {
        String key = FieldNames.key(role);
        if (PROMPTS.contains(key)) {
            collector.skip(SkipReason.PROMPT);
        } else if (TOOLS.contains(key)) {
            collector.skip(SkipReason.TOOL);
        } else if (MemoryCollector.isBlank(text)) {
            collector.skip(
                    message.hasNonNull("reasoning_content") ? SkipReason.REASONING : MessageContent.silence(content));
        } else {
            String person = first(message, "name", "speaker");
            String side = USERS.contains(key) ? "user" : ASSISTANTS.contains(key) ? "assistant" : role;
            boolean thought =
                    REASONING.contains(key) || first(message, "channel").equals("analysis");
            String said = thought
                    ? ""
                    : side.equals("assistant") ? ReplyText.withoutMarkers(ReplyText.withoutReasoning(text)) : text;
            add(format, message, MemoryCollector.name(person.isEmpty() ? side : person), text, said);
        }
    }

    private void add(String format, JsonNode message, String speaker, String text, String said) {
        // A message without a time takes the one before it, which keeps it in its place.
        String time = time(message);
        time = time.isEmpty() ? FieldNames.nestedTime(message) : time;
        if (time.isEmpty() && latest == null) {
            time = time(start);
        }
        if (!time.isEmpty()) {
            latest = collector.time(time);
        }
        String own = first(message, "conversation_id", "session_id", "session");
        String session = own.isEmpty() ? name : own;
        Memory.Builder memory =
                Memory.builder().speaker(speaker).session(session).time(latest);
        String id = first(message, "uuid", "id");
        // Chaining makes "Thanks" in one chat another memory than "Thanks" in the next file of that name.
        previousId = !id.isEmpty() && (named || !own.isEmpty())
                ? collector.ids.of(session, id)
                : collector.ids.of(session, previousId, speaker, text);
        if (MemoryCollector.isBlank(said)) {
            collector.skip(SkipReason.REASONING);
        } else {
            collector.addMessage(format, title, memory.id(previousId).text(said), "");
        }
    }
}
