package dev.larch.langchain4j;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.observability.api.event.AiServiceCompletedEvent;
import dev.langchain4j.observability.api.event.AiServiceErrorEvent;
import dev.langchain4j.observability.api.event.AiServiceInvocationSummaryEvent;
import dev.langchain4j.observability.api.event.AiServiceResponseReceivedEvent;
import dev.langchain4j.observability.api.event.OutputGuardrailExecutedEvent;
import dev.langchain4j.observability.api.listener.AiServiceInvocationSummaryListener;
import dev.langchain4j.observability.api.listener.AiServiceListener;
import dev.langchain4j.observability.api.listener.OutputGuardrailExecutedListener;
import dev.langchain4j.service.ModerationException;
import dev.larch.adapters.Conversation;
import dev.larch.adapters.Turn;
import java.util.List;
import java.util.Optional;

/**
 * Makes the history say what the caller got. An AI service stores a question before it is moderated, and a reply
 * before it is guarded or parsed, and never tells its chat memory how that went.
 */
record Delivery(LarchMemory memory) {
    List<AiServiceListener<?>> listeners() {
        OutputGuardrailExecutedListener checked = event -> window(event).ifPresent(window -> window.answered(false));
        AiServiceInvocationSummaryListener ended = this::settle;
        return List.of(checked, ended);
    }

    private void settle(AiServiceInvocationSummaryEvent call) {
        List<OutputGuardrailExecutedEvent> checks = events(call, OutputGuardrailExecutedEvent.class);
        checks.forEach(check -> window(check).ifPresent(window -> window.answered(true)));
        boolean completed = !events(call, AiServiceCompletedEvent.class).isEmpty();
        if (completed && checks.isEmpty()) {
            return;
        }
        List<Turn> replies = events(call, AiServiceResponseReceivedEvent.class).stream()
                .map(event -> Messages.toTurn(event.response().aiMessage()))
                .filter(Turn::isReply)
                .toList();
        if (completed) {
            Turn delivered = Messages.toTurn(passed(checks.get(checks.size() - 1)));
            Conversation conversation = conversation(call);
            if (conversation.retract(stored -> replies.contains(stored) && !stored.says(delivered))) {
                conversation.add(List.of(delivered));
            }
        } else if (events(call, AiServiceErrorEvent.class).stream()
                .anyMatch(event -> event.error() instanceof ModerationException)) {
            conversation(call).retract(stored -> stored.role() == Turn.Role.USER);
        } else if (!replies.isEmpty()) {
            conversation(call).retract(replies::contains);
        }
    }

    /** A guardrail is given what those before it rewrote. */
    private static AiMessage passed(OutputGuardrailExecutedEvent last) {
        OutputGuardrailResult result = last.result();
        return result.hasRewrittenResult()
                ? AiMessage.from(result.successfulText())
                : last.request().responseFromLLM().aiMessage();
    }

    private Conversation conversation(AiServiceInvocationSummaryEvent call) {
        return memory.conversation(call.invocationContext().chatMemoryId());
    }

    private static Optional<WindowMemory> window(OutputGuardrailExecutedEvent event) {
        return event.request().requestParams().chatMemory() instanceof WindowMemory window
                ? Optional.of(window)
                : Optional.empty();
    }

    private static <T> List<T> events(AiServiceInvocationSummaryEvent call, Class<T> type) {
        return call.events().stream().filter(type::isInstance).map(type::cast).toList();
    }
}
