package dev.larch.openai;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.adapters.ModelReplies;
import dev.larch.adapters.RemoteModel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code POST /chat/completions}. A reply has no token limit, because servers disagree on that field's name. */
record Chat(Transport transport, String model, @Nullable Double temperature) implements RemoteModel {
    private static final String PATH = "chat/completions";

    private static final int DRAFT_TOKENS = 32;

    @Override
    public String reply(String system, String user) {
        ObjectNode request = request(system, user);
        if (temperature != null) {
            request.put("temperature", temperature);
        }
        JsonNode choice = choice(request);
        return ModelReplies.whole(
                text(choice.path("message").path("content")),
                choice.path("finish_reason").asText());
    }

    /** The reasoning models that refuse this limit's name, or a temperature, refuse log-probabilities too. */
    @Override
    public List<Token> draft(String system, String user) {
        JsonNode tokens = choice(request(system, user)
                        .put("logprobs", true)
                        .put("temperature", 0)
                        .put("max_tokens", DRAFT_TOKENS))
                .path("logprobs")
                .path("content");
        List<Token> draft = new ArrayList<>();
        tokens.forEach(token -> draft.add(
                new Token(token.path("token").asText(), token.path("logprob").asDouble(Double.NEGATIVE_INFINITY))));
        if (draft.isEmpty()) {
            throw transport.failure(PATH, "sent no log-probabilities");
        }
        return draft;
    }

    private ObjectNode request(String system, String user) {
        ObjectNode request = JsonNodeFactory.instance.objectNode().put("model", model);
        ArrayNode messages = request.putArray("messages");
        if (!system.isEmpty()) {
            messages.addObject().put("role", "system").put("content", system);
        }
        messages.addObject().put("role", "user").put("content", user);
        return request;
    }

    private JsonNode choice(ObjectNode request) {
        JsonNode choice = transport.post(PATH, request).path("choices").path(0);
        if (!choice.path("message").isObject()) {
            throw transport.failure(PATH, "sent no message in choices");
        }
        return choice;
    }

    /** Some servers send a list of typed parts, with the reasoning as one of them. */
    private static String text(JsonNode content) {
        if (content.isTextual()) {
            return content.asText();
        }
        StringBuilder text = new StringBuilder();
        for (JsonNode part : content) {
            if (part.path("type").asText().equals("text")) {
                text.append(part.path("text").asText(""));
            }
        }
        return text.toString();
    }
}
