package dev.larch.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** What a {@link ScriptedServer} received. */
public record Request(String path, String authorization, JsonNode body) {
    public List<String> roles() {
        return messages().stream().map(message -> message.path("role").asText()).toList();
    }

    /** The text of each message with this role. */
    public List<String> texts(String role) {
        return messages().stream()
                .filter(message -> message.path("role").asText().equals(role))
                .map(Request::text)
                .toList();
    }

    /** The text of all messages. */
    public String prompt() {
        return String.join("\n", messages().stream().map(Request::text).toList());
    }

    /** The texts to embed. */
    public List<String> inputs() {
        List<String> inputs = new ArrayList<>();
        body.path("input").forEach(input -> inputs.add(input.asText()));
        return inputs;
    }

    public List<JsonNode> messages() {
        List<JsonNode> messages = new ArrayList<>();
        body.path("messages").forEach(messages::add);
        return messages;
    }

    /** OpenAI refuses a prompt in which a tool call and its result do not follow each other. */
    boolean partsAToolCall() {
        List<String> open = new ArrayList<>();
        for (JsonNode message : messages()) {
            boolean result = message.path("role").asText().equals("tool");
            if (result ? !open.remove(message.path("tool_call_id").asText()) : !open.isEmpty()) {
                return true;
            }
            message.path("tool_calls").forEach(call -> open.add(call.path("id").asText()));
        }
        return !open.isEmpty();
    }

    private static String text(JsonNode message) {
        JsonNode content = message.path("content");
        return content.isArray() ? String.join("\n", content.findValuesAsText("text")) : content.asText("");
    }
}
