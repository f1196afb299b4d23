package dev.larch.spring;

import dev.larch.adapters.Conversation;
import dev.larch.adapters.MemoryBlock;
import dev.larch.adapters.PromptRecall;
import dev.larch.adapters.Turn;
import dev.larch.adapters.Turn.Role;
import dev.larch.adapters.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.prompt.Prompt;

/**
 * What memory adds to one prompt.
 *
 * @param system what goes after the system text
 * @param history the window, without what the caller sent along
 */
record PromptMemory(String system, List<Message> history, Optional<PromptRecall> recalled) {
    /** The key under which a request's and a response's context hold the recall. */
    static final String CITATIONS = "larch_citations";

    /** The prompt's last question or tool result. Messages before it are examples or the caller's copy of the history. */
    static List<Turn> fresh(Prompt prompt) {
        return dialogue(prompt)
                .filter(message -> !(message instanceof AssistantMessage))
                .reduce((earlier, later) -> later)
                .map(Messages::toTurn)
                .stream()
                .toList();
    }

    /** Reads the window and recalls, before the prompt's own message is stored. */
    static PromptMemory of(Conversation conversation, Prompt prompt) {
        List<Turn> turns = dialogue(prompt).map(Messages::toTurn).toList();
        int fresh = last(turns, turn -> turn.role() != Role.ASSISTANT);
        boolean results = fresh >= 0 && turns.get(fresh).role() == Role.TOOL;

        Window window = conversation.window();
        List<Turn> history = results ? window.turnsAndPending() : window.turns();
        // A call that failed has stored its question already.
        boolean retry = fresh >= 0 && !results && endsWith(history, turns.get(fresh));
        history = withoutOverlap(history, turns.subList(0, retry ? fresh + 1 : Math.max(fresh, 0)));

        Optional<PromptRecall> recalled = recall(
                conversation, Stream.concat(history.stream(), turns.stream()).toList(), retry || results);
        return new PromptMemory(
                MemoryBlock.append(
                        window.background(), recalled.map(PromptRecall::block).orElse("")),
                history.stream().map(Messages::toMessage).toList(),
                recalled);
    }

    ChatClientRequest addTo(ChatClientRequest request) {
        List<Message> messages = system(request.prompt(), system);
        messages.addAll(history);
        dialogue(request.prompt()).forEach(messages::add);
        ChatClientRequest.Builder changed = request.mutate()
                .prompt(request.prompt().mutate().messages(messages).build());
        recalled.ifPresent(found -> changed.context(CITATIONS, found.recall()));
        return changed.build();
    }

    private static Stream<Message> dialogue(Prompt prompt) {
        return prompt.getInstructions().stream().filter(message -> !Messages.isSystem(message));
    }

    private static Optional<PromptRecall> recall(
            Conversation conversation, List<Turn> shown, boolean questionIsStored) {
        int question = last(shown, turn -> turn.role() == Role.USER);
        return question < 0
                ? Optional.empty()
                : conversation.recallIfNeeded(
                        shown.get(question).text(), questionIsStored ? shown : shown.subList(0, question));
    }

    /** Memory goes into the system message, since advisors further on take the user's message for their query. */
    private static List<Message> system(Prompt prompt, String memory) {
        List<Message> system = new ArrayList<>();
        prompt.getInstructions().stream().filter(Messages::isSystem).skip(1).forEach(system::add);
        SystemMessage first = prompt.getSystemMessage();
        String text = MemoryBlock.append(MemoryBlock.remove(Objects.toString(first.getText(), "")), memory);
        if (!text.isEmpty()) {
            system.add(0, first.mutate().text(text).build());
        }
        return system;
    }

    private static boolean endsWith(List<Turn> history, Turn turn) {
        return !history.isEmpty() && history.get(history.size() - 1).equals(turn);
    }

    private static List<Turn> withoutOverlap(List<Turn> history, List<Turn> sent) {
        int end = history.size();
        for (int i = sent.size(); i > 0 && end > 0 && sent.get(i - 1).says(history.get(end - 1)); i--) {
            end--;
        }
        return history.subList(0, end);
    }

    private static int last(List<Turn> turns, Predicate<Turn> test) {
        int at = turns.size() - 1;
        while (at >= 0 && !test.test(turns.get(at))) {
            at--;
        }
        return at;
    }
}
