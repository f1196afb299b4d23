package dev.larch.spring;

import dev.larch.adapters.Conversation;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.prompt.Prompt;

/** One call within a conversation: when memory enters its prompt, and what is kept of both sides. */
final class Exchange {
    private final Conversation conversation;
    private final Prompt given;
    private final boolean guarded;
    private final Answer answer = new Answer();
    private final Set<Message> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private @Nullable PromptMemory memory;
    private boolean accepted;

    /**
     * Reads and stores nothing yet.
     *
     * @param guarded whether a guard further on refuses a prompt for any word in it. Memory is then added after it,
     *     since one remembered word would block every later call.
     */
    Exchange(Conversation conversation, Prompt given, boolean guarded) {
        this.conversation = conversation;
        this.given = given;
        this.guarded = guarded;
        seen.addAll(given.getInstructions());
    }

    synchronized ChatClientRequest begin(ChatClientRequest request) {
        return guarded ? request : withMemory(request);
    }

    /** Stores what no guard has blocked. Outside the tool loop, this is called again with each tool's result. */
    synchronized ChatClientRequest reachModel(ChatClientRequest request) {
        ChatClientRequest whole = guarded ? withMemory(request) : request;
        List<Message> messages = request.prompt().getInstructions();
        if (accepted && messages.get(messages.size() - 1) instanceof ToolResponseMessage results && seen.add(results)) {
            conversation.addResults(Messages.toTurn(results));
        }
        accept();
        return whole;
    }

    synchronized void receive(ChatClientResponse response) {
        answer.add(response.chatResponse());
    }

    /** Stores the reply, unless it is a guard's. */
    synchronized void end() {
        if (answer.namesModel()) {
            accept();
        }
        Message reply = answer.message();
        if (accepted && Messages.isHistory(reply)) {
            conversation.add(List.of(Messages.toTurn(reply)));
        }
    }

    private void accept() {
        if (!accepted) {
            conversation.add(PromptMemory.fresh(given));
            accepted = true;
        }
    }

    private ChatClientRequest withMemory(ChatClientRequest request) {
        if (memory == null) {
            memory = PromptMemory.of(conversation, given);
        }
        return memory.addTo(request);
    }
}
