package dev.larch.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.larch.adapters.MemoryBlock;
import dev.larch.adapters.ModelReplies;
import dev.larch.adapters.Turn;
import dev.larch.adapters.Turn.Role;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Converts between LangChain4j's messages and turns. A turn holds no retrieved content. */
final class Messages {
    /** What {@code DefaultContentInjector} puts between the user's words and any retriever's content. */
    private static final String INJECTED = "\n\nAnswer using the following information:\n";

    private static final String NOT_KEPT = "(Recalled text is not kept in the history.)";

    private Messages() {}

    static Turn toTurn(ChatMessage message) {
        if (message instanceof UserMessage user) {
            UserMessage own = withoutRetrieved(user);
            return turn(own, Role.USER, Objects.toString(own.name(), ""), text(own.contents()), List.of());
        }
        if (message instanceof AiMessage ai) {
            List<String> calls = ai.toolExecutionRequests().stream()
                    .map(ToolExecutionRequest::id)
                    .map(id -> Objects.toString(id, ""))
                    .toList();
            return turn(ai, Role.ASSISTANT, "", ModelReplies.spoken(ai.text()), calls);
        }
        if (message instanceof ToolExecutionResultMessage result) {
            return turn(withoutRecalled(result), Role.TOOL, "", "", List.of(Objects.toString(result.id(), "")));
        }
        // Only the provider knows what a custom message says, so it is history and not knowledge.
        return turn(message, Role.USER, "", "", List.of());
    }

    static ChatMessage toMessage(Turn turn) {
        if (!turn.detail().isEmpty()) {
            return ChatMessageDeserializer.messageFromJson(turn.detail());
        }
        if (turn.role() == Role.ASSISTANT) {
            return AiMessage.from(turn.text());
        }
        return turn.name().isEmpty() ? UserMessage.from(turn.text()) : UserMessage.from(turn.name(), turn.text());
    }

    /** What a user or the model said in a message; empty for any other. */
    static String said(ChatMessage message) {
        if (message instanceof UserMessage user) {
            return text(withoutRetrieved(user).contents());
        }
        return message instanceof AiMessage ai ? ModelReplies.spoken(ai.text()) : "";
    }

    private static Turn turn(ChatMessage message, Role role, String name, String text, List<String> calls) {
        Turn plain = Turn.plain(role, name, text);
        return !text.isBlank() && toMessage(plain).equals(message)
                ? plain
                : new Turn(role, name, text, calls, ChatMessageSerializer.messageToJson(message));
    }

    private static String text(List<Content> contents) {
        return contents.stream()
                .filter(TextContent.class::isInstance)
                .map(content -> ((TextContent) content).text())
                .collect(Collectors.joining("\n"));
    }

    private static UserMessage withoutRetrieved(UserMessage message) {
        return message.toBuilder()
                .contents(message.contents().stream()
                        .map(Messages::withoutRetrieved)
                        .toList())
                .build();
    }

    private static ToolExecutionResultMessage withoutRecalled(ToolExecutionResultMessage result) {
        if (!result.hasSingleText() || MemoryBlock.remove(result.text()).equals(result.text())) {
            return result;
        }
        return result.toBuilder().contents(TextContent.from(NOT_KEPT)).build();
    }

    private static Content withoutRetrieved(Content content) {
        if (!(content instanceof TextContent part)) {
            return content;
        }
        int injected = part.text().lastIndexOf(INJECTED, MemoryBlock.start(part.text()));
        String own = MemoryBlock.remove(injected < 0 ? part.text() : part.text().substring(0, injected));
        return own.equals(part.text()) ? content : TextContent.from(own.isBlank() ? NOT_KEPT : own);
    }
}
