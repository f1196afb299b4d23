package dev.larch.spring;

import dev.larch.Gate;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.adapters.Arguments;
import dev.larch.adapters.ChatSettings;
import dev.larch.adapters.Conversation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.SafeGuardAdvisor;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.MemoryAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.memory.ChatMemory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Long-term memory for a chat client's blocking and streaming calls. It sends the conversation's latest turns, recalls
 * from all of the user's conversations, and stores the question and the reply. Immutable, and safe from many threads.
 *
 * <pre>{@code
 * ChatClient chat = ChatClient.builder(chatModel).defaultAdvisors(LarchMemoryAdvisor.of(larch)).build();
 * String reply = chat.prompt(question).advisors(LarchMemoryAdvisor.ids("ada", "monday")).call().content();
 * }</pre>
 */
public final class LarchMemoryAdvisor implements CallAdvisor, StreamAdvisor, MemoryAdvisor {
    /** The advisor parameter that names the user. Every call needs it and {@link ChatMemory#CONVERSATION_ID}. */
    public static final String USER_ID = "larch_user_id";

    private static final String REMEDY =
            "Add .advisors(LarchMemoryAdvisor.ids(user, conversation)) to the call; there is no shared default.";

    private final Function<String, MemorySpace> spaces;
    private final ChatSettings settings;
    private final int order;

    private LarchMemoryAdvisor(Function<String, MemorySpace> spaces, ChatSettings settings, int order) {
        this.spaces = spaces;
        this.settings = settings;
        this.order = order;
    }

    /** Gives each user the space that is named by the user's id. */
    public static LarchMemoryAdvisor of(Larch larch) {
        return of(larch::space);
    }

    /** Finds a user's space with this function of the user's id. */
    public static LarchMemoryAdvisor of(Function<String, MemorySpace> spaces) {
        return new LarchMemoryAdvisor(
                Objects.requireNonNull(spaces, "spaces"), ChatSettings.DEFAULT, DEFAULT_CHAT_MEMORY_PRECEDENCE_ORDER);
    }

    /** Sets a call's two ids, each a string, number or UUID, when given to the request's {@code advisors} method. */
    public static Consumer<ChatClient.AdvisorSpec> ids(Object user, Object conversation) {
        String userId = Arguments.id("user", user, "Give one; there is no shared default.");
        String conversationId = Arguments.id("conversation", conversation, "Give one; there is no shared default.");
        return advisors -> advisors.param(USER_ID, userId).param(ChatMemory.CONVERSATION_ID, conversationId);
    }

    /** Returns a copy whose window, with pinned memories and the summary, has this many tokens; 3,000 by default. */
    public LarchMemoryAdvisor windowTokens(int tokens) {
        return new LarchMemoryAdvisor(spaces, settings.withWindowTokens(tokens), order);
    }

    /** Returns a copy that recalls up to this many tokens for a question; 1,000 by default. */
    public LarchMemoryAdvisor recallTokens(int tokens) {
        return new LarchMemoryAdvisor(spaces, settings.withRecallTokens(tokens), order);
    }

    /** Returns a copy that starts each question's query with this, to set a filter, sub-queries or a walker. */
    public LarchMemoryAdvisor query(Function<String, Query.Builder> query) {
        return new LarchMemoryAdvisor(spaces, settings.withQuery(query), order);
    }

    /**
     * Returns a copy that also recalls from the spaces that this function gives for the name of the user's space, such
     * as their team's and a handbook. Nothing is written to those.
     */
    public LarchMemoryAdvisor also(Function<String, List<String>> further) {
        return new LarchMemoryAdvisor(spaces, settings.withAlso(further), order);
    }

    /**
     * Returns a copy that also makes what tools return recallable, under the speaker {@code tool} and up to 2,000
     * characters of each result; off by default.
     */
    public LarchMemoryAdvisor recallToolResults(boolean recall) {
        return new LarchMemoryAdvisor(spaces, settings.withRecallToolResults(recall), order);
    }

    /**
     * Returns a copy with or without the user's {@linkplain dev.larch.Profile profile}; on by default. A prompt gets the
     * standing instructions always, and other entries when they bear on the question, within {@link #recallTokens}.
     */
    public LarchMemoryAdvisor profile(boolean profile) {
        return new LarchMemoryAdvisor(spaces, settings.withProfile(profile), order);
    }

    /**
     * Returns a copy that asks this gate before it recalls for a question. The window and the standing instructions are
     * sent whatever it says.
     */
    public LarchMemoryAdvisor gate(Gate gate) {
        return new LarchMemoryAdvisor(spaces, settings.withGate(gate), order);
    }

    /**
     * What was recalled into the prompt of a response, or of any piece of a stream; empty if nothing was. Its query and
     * a hit's id are what {@link MemorySpace#feedback} takes.
     */
    public static Optional<Recall> citations(ChatClientResponse response) {
        return response.context().get(PromptMemory.CITATIONS) instanceof Recall recall
                ? Optional.of(recall)
                : Optional.empty();
    }

    /**
     * Returns a copy at this place among the advisors. By default it stands outside the tool loop, as the framework's
     * memory advisors do. Above {@link ToolCallingAdvisor#DEFAULT_ORDER}, it also stores tool calls and their results.
     */
    public LarchMemoryAdvisor order(int order) {
        return new LarchMemoryAdvisor(spaces, settings, order);
    }

    @Override
    public int getOrder() {
        return order;
    }

    @Override
    public String getName() {
        return "LarchMemoryAdvisor";
    }

    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
        List<CallAdvisor> advisors = chain.getCallAdvisors();
        Exchange exchange = exchange(request, advisors);
        ChatClientRequest begun = exchange.begin(request);
        ChatClientResponse response = advisors.contains(this) && chain.copy(this) instanceof BaseAdvisorChain rest
                ? gated(rest, exchange).nextCall(begun)
                : chain.nextCall(exchange.reachModel(begun));
        exchange.receive(response);
        exchange.end();
        return response;
    }

    /** The reply is stored before the stream completes. A reply that fails or is cancelled halfway is not stored. */
    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        List<StreamAdvisor> advisors = chain.getStreamAdvisors();
        // Both ends wait on a disk, which an event loop must not.
        return Mono.fromCallable(() -> exchange(request, advisors))
                .subscribeOn(Schedulers.boundedElastic())
                .flatMapMany(exchange -> {
                    ChatClientRequest begun = exchange.begin(request);
                    Flux<ChatClientResponse> responses =
                            advisors.contains(this) && chain.copy(this) instanceof BaseAdvisorChain rest
                                    ? gated(rest, exchange).nextStream(begun)
                                    : chain.nextStream(exchange.reachModel(begun));
                    return responses
                            .doOnNext(exchange::receive)
                            .concatWith(Mono.<ChatClientResponse>fromRunnable(exchange::end)
                                    .subscribeOn(Schedulers.boundedElastic()));
                });
    }

    /** An advisor that another one wraps cannot find its place in the chain, and goes without the gate. */
    private static BaseAdvisorChain gated(BaseAdvisorChain rest, Exchange exchange) {
        return rest.mutate().push(new ModelGate(exchange)).build();
    }

    private Exchange exchange(ChatClientRequest request, List<? extends Advisor> advisors) {
        String user = Arguments.id("user", request.context().get(USER_ID), REMEDY);
        String conversation = Arguments.id("conversation", request.context().get(ChatMemory.CONVERSATION_ID), REMEDY);
        boolean guarded =
                advisors.stream().skip(advisors.indexOf(this) + 1L).anyMatch(SafeGuardAdvisor.class::isInstance);
        return new Exchange(
                new Conversation(spaces.apply(user), conversation, Messages.FORMAT, settings),
                request.prompt(),
                guarded);
    }
}
