package dev.larch.spring;

import dev.larch.adapters.Arguments;
import dev.larch.adapters.MemoryBlock;
import dev.larch.adapters.MessageFormat;
import dev.larch.adapters.ModelReplies;
import dev.larch.adapters.Turn;
import dev.larch.adapters.Turn.Role;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.MessageType;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;
import org.springframework.ai.content.MediaContent;
import org.springframework.util.MimeType;
import tools.jackson.databind.json.JsonMapper;

/** Converts between Spring AI's messages and turns. The framework has no stored form of a message, so this is ours. */
final class Messages {
    static final MessageFormat FORMAT = new MessageFormat("spring-ai", Messages::toolResults);

    private static final JsonMapper JSON = new JsonMapper();

    /** What a turn's own fields leave out. The text is here only if the turn's differs from it. */
    record Detail(
            @Nullable String text,
            Map<String, Object> metadata,
            List<ToolCall> calls,
            List<ToolResponse> results,
            List<Attachment> media) {}

    record Attachment(
            String type,
            @Nullable String id,
            String name,
            @Nullable String uri,
            @Nullable String base64) {
        static Attachment of(Media media) {
            String type = media.getMimeType().toString();
            return media.getData() instanceof byte[] bytes
                    ? new Attachment(
                            type,
                            media.getId(),
                            media.getName(),
                            null,
                            Base64.getEncoder().encodeToString(bytes))
                    : new Attachment(
                            type,
                            media.getId(),
                            media.getName(),
                            media.getData().toString(),
                            null);
        }

        Media toMedia() {
            Media.Builder media =
                    Media.builder().mimeType(MimeType.valueOf(type)).name(name);
            if (id != null) {
                media.id(id);
            }
            return (uri != null
                            ? media.data(uri)
                            : media.data(Base64.getDecoder().decode(base64)))
                    .build();
        }
    }

    private Messages() {}

    /** Converts any message but a system message. */
    static Turn toTurn(Message message) {
        String whole = message.getMetadata().get(Answer.WITHOUT_THOUGHTS) instanceof String answer
                ? answer
                : Objects.toString(message.getText(), "");
        List<ToolCall> calls = message instanceof AssistantMessage assistant ? assistant.getToolCalls() : List.of();
        List<ToolResponse> results = message instanceof ToolResponseMessage tool ? tool.getResponses() : List.of();
        List<Media> media = message instanceof MediaContent content ? content.getMedia() : List.of();
        Role role = Role.valueOf(message.getMessageType().name());
        String text = switch (role) {
            case USER -> MemoryBlock.remove(whole);
            case ASSISTANT -> ModelReplies.spoken(whole);
            case TOOL -> "";
        };
        Detail detail = new Detail(
                role == Role.ASSISTANT && !text.equals(whole) ? whole : null,
                MessageMetadata.write(message.getMetadata()),
                calls,
                results,
                media.stream().map(Attachment::of).toList());
        List<String> ids = Stream.concat(
                        calls.stream().map(ToolCall::id), results.stream().map(ToolResponse::id))
                .map(id -> Objects.toString(id, ""))
                .toList();
        return new Turn(role, "", text, ids, detail.equals(noDetail()) ? "" : JSON.writeValueAsString(detail));
    }

    static Message toMessage(Turn turn) {
        Detail detail = detail(turn);
        String text = Objects.requireNonNullElse(detail.text(), turn.text());
        Map<String, Object> metadata = MessageMetadata.read(detail.metadata());
        List<Media> media = detail.media().stream().map(Attachment::toMedia).toList();
        return switch (turn.role()) {
            case USER ->
                UserMessage.builder().text(text).metadata(metadata).media(media).build();
            case ASSISTANT ->
                AssistantMessage.builder()
                        .content(text)
                        .properties(metadata)
                        .toolCalls(detail.calls())
                        .media(media)
                        .build();
            case TOOL ->
                ToolResponseMessage.builder()
                        .responses(detail.results())
                        .metadata(metadata)
                        .build();
        };
    }

    private static List<String> toolResults(Turn turn) {
        return detail(turn).results().stream()
                .filter(result -> !Arguments.isBlank(result.responseData()))
                .map(result -> result.name() + ": " + result.responseData())
                .toList();
    }

    static boolean isSystem(Message message) {
        return message.getMessageType() == MessageType.SYSTEM;
    }

    /** Providers refuse an empty reply when it comes back as history. */
    static boolean isHistory(Message message) {
        return !isSystem(message)
                && !Answer.isThinking(message)
                && !Answer.isOtherCandidate(message)
                && (!(message instanceof AssistantMessage reply)
                        || reply.hasToolCalls()
                        || !reply.getMedia().isEmpty()
                        || !Objects.toString(reply.getText(), "").isBlank());
    }

    private static Detail detail(Turn turn) {
        return turn.detail().isEmpty() ? noDetail() : JSON.readValue(turn.detail(), Detail.class);
    }

    private static Detail noDetail() {
        return new Detail(null, Map.of(), List.of(), List.of(), List.of());
    }
}
