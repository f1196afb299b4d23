package dev.larch.spring;

import dev.larch.adapters.Conversation;
import dev.larch.adapters.MemoryBlock;
import dev.larch.adapters.Turn;
import dev.larch.adapters.Turn.Role;
import dev.larch.adapters.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;

/** One call of a model within a conversation: what memory adds to its prompt, and what it keeps of both sides. */
record Exchange(Conversation conversation) {
    /**
     * Stores the prompt's last user message or tool result, and returns the prompt with memory in it. Messages before
     * that one are examples or the caller's own copy of the history, and are sent but not stored.
     */
    Prompt begin(Prompt prompt) {
        List<Message> given = prompt.getInstructions().stream()
                .filter(message -> !Messages.isSystem(message))
                .toList();
        List<Turn> turns = given.stream().map(Messages::toTurn).toList();
        int fresh = last(turns, turn -> turn.role() != Role.ASSISTANT);
        boolean results = fresh >= 0 && turns.get(fresh).role() == Role.TOOL;

        Window window = conversation.window();
        List<Turn> history = results ? window.turnsAndPending() : window.turns();
        // A call that failed has stored its question already.
        boolean retry = fresh >= 0 && !results && window.pending().isEmpty() && endsWith(history, turns.get(fresh));
        history = withoutOverlap(history, turns.subList(0, retry ? fresh + 1 : Math.max(fresh, 0)));

        String recalled = recall(Stream.concat(history.stream(), turns.stream()).toList(), retry || results);
        if (fresh >= 0 && !retry) {
            conversation.add(List.of(turns.get(fresh)));
        }
        List<Message> messages = system(prompt, MemoryBlock.append(window.background(), recalled));
        history.forEach(turn -> messages.add(Messages.toMessage(turn)));
        messages.addAll(given);
        return prompt.mutate().messages(messages).build();
    }

    void end(@Nullable ChatResponse response) {
        if (response != null) {
            conversation.add(response.getResults().stream()
                    .map(Generation::getOutput)
                    .filter(Messages::isHistory)
                    .map(Messages::toTurn)
                    .toList());
        }
    }

    private String recall(List<Turn> shown, boolean questionIsStored) {
        int question = last(shown, turn -> turn.role() == Role.USER);
        return question < 0
                ? ""
                : conversation.recall(
                        shown.get(question).text(),
                        shown.subList(0, questionIsStored ? question + 1 : question).stream()
                                .map(Turn::text)
                                .toList());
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
