package dev.larch.spring;

import dev.larch.adapters.Arguments;
import dev.larch.adapters.ModelReplies;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.content.Media;

/**
 * Collects the first candidate's answer from a model's generations. A generation may be the answer, a part of it, another candidate, or
 * the model's thinking, and providers disagree on their order; only the metadata tells.
 */
final class Answer {
    private static final List<String> CANDIDATE_KEYS = List.of("index", "candidateIndex");

    /** Where the framework's aggregator puts a streamed answer, if it has joined Google's thoughts to the text. */
    static final String WITHOUT_THOUGHTS = "outputWithoutThoughts";

    private final StringBuilder text = new StringBuilder();
    private final Map<String, Object> metadata = new HashMap<>();
    private final List<AssistantMessage.ToolCall> calls = new ArrayList<>();
    private final List<Media> media = new ArrayList<>();
    private String cutOff = "";
    private boolean namesModel;

    /** Takes in a whole response, or the next piece of a stream. */
    void add(@Nullable ChatResponse response) {
        if (response == null) {
            return;
        }
        namesModel |= !Arguments.isBlank(response.getMetadata().getModel());
        for (Generation generation : response.getResults()) {
            AssistantMessage part = generation.getOutput();
            if (isOtherCandidate(part)) {
                continue;
            }
            String finishReason = Objects.toString(generation.getMetadata().getFinishReason(), "");
            cutOff = ModelReplies.isCutOff(finishReason) ? finishReason : cutOff;
            if (!isThinking(part)) {
                text.append(Objects.toString(part.getText(), ""));
                metadata.putAll(part.getMetadata());
                calls.addAll(part.getToolCalls());
                media.addAll(part.getMedia());
            }
        }
    }

    AssistantMessage message() {
        return AssistantMessage.builder()
                .content(text.toString())
                .properties(metadata)
                .toolCalls(calls)
                .media(media)
                .build();
    }

    /** The text, for Larch's own use of a model, which refuses a reply that was cut off. */
    String wholeText() {
        return ModelReplies.whole(text.toString(), cutOff);
    }

    /** Whether a model wrote it, now or for a cache, and not an advisor. */
    boolean namesModel() {
        return namesModel;
    }

    /** Google marks a thought, and Anthropic signs one. An answer joined from a stream inherits those marks. */
    static boolean isThinking(Message message) {
        Map<String, Object> metadata = message.getMetadata();
        boolean marked = Boolean.TRUE.equals(metadata.get("isThought"))
                || Boolean.TRUE.equals(metadata.get("thinking"))
                || metadata.containsKey("signature");
        boolean joined = metadata.containsKey(WITHOUT_THOUGHTS) || metadata.containsKey("anthropicThinkingContents");
        return marked && !joined && message instanceof AssistantMessage reply && !reply.hasToolCalls();
    }

    static boolean isOtherCandidate(Message message) {
        return message instanceof AssistantMessage
                && CANDIDATE_KEYS.stream()
                        .anyMatch(
                                key -> message.getMetadata().get(key) instanceof Number index && index.intValue() > 0);
    }
}
