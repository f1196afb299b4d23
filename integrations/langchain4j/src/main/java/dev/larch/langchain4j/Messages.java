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
import dev.larch.adapters.Arguments;
import dev.larch.adapters.MemoryBlock;
import dev.larch.adapters.MessageFormat;
import dev.larch.adapters.ModelReplies;
import dev.larch.adapters.Turn;
import dev.larch.adapters.Turn.Role;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Converts between LangChain4j's messages and turns. A turn holds nothing that the framework added. */
final class Messages {
    static final MessageFormat FORMAT = new MessageFormat("langchain4j", Messages::toolResults);

    /** What {@code DefaultContentInjector} puts between the user's words and any retriever's content. */
    private static final String INJECTED = "\n\nAnswer using the following information:\n";

    /** What an AI service puts after the user's words when its method returns a type other than text. */
    private static final Pattern OUTPUT_FORMAT =
            Pattern.compile("\\nYou must (answer strictly in the following (JSON )?format: "
                    + "|answer strictly with (one of these enums|zero or more of these enums on a separate line):"
                    + "|put every item on a separate line\\.\\z)");

    private static final String NOT_KEPT = "(Recalled text is not kept in the history.)";

    private Messages() {}

    static Turn toTurn(ChatMessage message) {
        if (message instanceof UserMessage user) {
            UserMessage own = ownWords(user);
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

    /** A failure is no knowledge, and Larch's own tools return nothing new. */
    private static List<String> toolResults(Turn turn) {
        if (!(toMessage(turn) instanceof ToolExecutionResultMessage result) || Boolean.TRUE.equals(result.isError())) {
            return List.of();
        }
        String text = text(result.contents());
        return Arguments.isBlank(text) || text.equals(NOT_KEPT) || MemoryTools.isNotice(text)
                ? List.of()
                : List.of(Objects.toString(result.toolName(), "tool") + ": " + text);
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

    private static UserMessage ownWords(UserMessage message) {
        List<Content> own =
                message.contents().stream().flatMap(Messages::ownWords).toList();
        return message.toBuilder()
                .contents(own.isEmpty() ? List.of(TextContent.from(NOT_KEPT)) : own)
                .build();
    }

    private static ToolExecutionResultMessage withoutRecalled(ToolExecutionResultMessage result) {
        if (!result.hasSingleText() || MemoryBlock.remove(result.text()).equals(result.text())) {
            return result;
        }
        return result.toBuilder().contents(TextContent.from(NOT_KEPT)).build();
    }

    private static Stream<Content> ownWords(Content content) {
        if (!(content instanceof TextContent part)) {
            return Stream.of(content);
        }
        int injected = part.text().lastIndexOf(INJECTED, MemoryBlock.start(part.text()));
        String own = MemoryBlock.remove(injected < 0 ? part.text() : part.text().substring(0, injected));
        own = own.substring(
                0,
                OUTPUT_FORMAT
                        .matcher(own)
                        .results()
                        .mapToInt(MatchResult::start)
                        .max()
                        .orElse(own.length()));
        if (own.equals(part.text())) {
            return Stream.of(content);
        }
        return own.isBlank() ? Stream.empty() : Stream.of(TextContent.from(own));
    }
}
