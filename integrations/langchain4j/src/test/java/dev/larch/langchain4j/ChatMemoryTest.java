package dev.larch.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.larch.Filter;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.testing.WordEmbedder;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChatMemoryTest {
    private Instant now = Instant.parse("2025-01-01T12:00:00Z");

    private final Larch.Builder builder = Larch.builder()
            .embedder(new WordEmbedder())
            .clock(new Clock() {
                @Override
                public Instant instant() {
                    return now;
                }

                @Override
                public ZoneId getZone() {
                    return ZoneOffset.UTC;
                }

                @Override
                public Clock withZone(ZoneId zone) {
                    return this;
                }
            });
    private final Larch larch = builder.inMemory();
    private final MemorySpace space = larch.space("ada");
    private final ChatMemory chat = LarchMemory.of(larch).get("ada");

    @AfterEach
    void close() {
        larch.close();
    }

    private static List<ChatMessage> burst(int round, int size) {
        List<ToolExecutionRequest> calls = IntStream.range(0, size)
                .mapToObj(i -> ToolExecutionRequest.builder()
                        .id(round + "." + i)
                        .name("weather")
                        .arguments("{}")
                        .build())
                .toList();
        List<ChatMessage> messages =
                new ArrayList<>(List.of(UserMessage.from("Weather " + round + "?"), AiMessage.from(calls)));
        calls.forEach(call -> messages.add(ToolExecutionResultMessage.from(call, "Rain.")));
        messages.add(AiMessage.from("Wet " + round + "."));
        return messages;
    }

    private static List<ChatMessage> turns(ChatMemory memory) {
        return memory.messages().stream()
                .filter(message -> !(message instanceof SystemMessage))
                .toList();
    }

    private List<String> said() {
        return space.list(Filter.all())
                .filter(Memory::searchable)
                .map(Memory::text)
                .toList();
    }

    @Test
    void everyWindowIsWholeExchangesFromTheEnd() {
        List<ChatMessage> all = new ArrayList<>();
        Set<Integer> starts = new TreeSet<>();
        for (int round = 0; round < 5; round++) {
            starts.add(all.size());
            all.addAll(burst(round, 1 + round % 3));
        }
        chat.add(all);

        Set<Integer> seen = new TreeSet<>();
        for (int tokens = 1; !seen.contains(0); tokens++) {
            List<ChatMessage> window =
                    turns(LarchMemory.of(larch).windowTokens(tokens).get("ada"));
            assertThat(window).isEqualTo(all.subList(all.size() - window.size(), all.size()));
            seen.add(all.size() - window.size());
        }
        assertThat(seen).hasSizeGreaterThan(2).isSubsetOf(starts);
    }

    @Test
    void aCallThatLacksAResultIsLeftOut() {
        List<ChatMessage> burst = burst(0, 2);
        chat.add(burst.subList(0, 3));
        assertThat(chat.messages()).containsExactly(burst.get(0));

        chat.add(UserMessage.from("Hello?"));
        assertThat(chat.messages()).containsExactly(burst.get(0), UserMessage.from("Hello?"));
    }

    @Test
    void aForgottenCallTakesItsResultsOutOfTheWindow() {
        List<ChatMessage> burst = burst(0, 2);
        chat.add(burst);
        space.forget(space.list(Filter.all()).toList().get(1).id());

        assertThat(chat.messages()).containsExactly(burst.get(0), burst.get(4));
    }

    @Test
    void historySurvivesARestartInOrder(@TempDir Path directory) {
        List<ChatMessage> all = new ArrayList<>(burst(0, 3));
        all.add(UserMessage.from("Ada", TextContent.from("And this?"), ImageContent.from("AAAA", "image/png")));
        all.add(AiMessage.builder().text("A hive.").thinking("Looks like one.").build());
        all.addAll(List.of(UserMessage.from("Yes."), AiMessage.from("Yes."), UserMessage.from("Yes.")));
        try (Larch first = builder.open(directory)) {
            all.forEach(LarchMemory.of(first).get("ada")::add);
        }
        try (Larch second = builder.open(directory)) {
            assertThat(LarchMemory.of(second).get("ada").messages()).isEqualTo(all);
        }
    }

    @Test
    void aClockThatStepsBackReordersNothing() {
        List<ChatMessage> burst = burst(0, 2);
        for (ChatMessage message : burst) {
            chat.add(message);
            now = now.minusSeconds(5);
        }

        assertThat(chat.messages()).isEqualTo(burst);
    }

    @Test
    void setStoresOnlyWhatIsNewAndForgetsNothing() {
        chat.add(UserMessage.from("One."), AiMessage.from("Two."), UserMessage.from("Three."), AiMessage.from("Four."));
        int stored = space.stats().memories();
        chat.set(chat.messages());
        assertThat(space.stats().memories()).isEqualTo(stored);

        List<ChatMessage> rewritten = List.of(UserMessage.from("Three."), AiMessage.from("Five."));
        chat.set(rewritten);

        assertThat(LarchMemory.of(larch).get("ada").messages()).isEqualTo(rewritten);
        assertThat(said()).containsExactly("One.", "Two.", "Three.", "Four.", "Five.");
    }

    @Test
    void rewritingOnEveryTurnDoesNotGrowTheWindow() {
        ChatMemory small = LarchMemory.of(larch).windowTokens(100).get("ada");
        for (int turn = 0; turn < 40; turn++) {
            small.add(UserMessage.from("This is question number " + turn + "."), AiMessage.from("Draft."));
            List<ChatMessage> edited = new ArrayList<>(small.messages());
            edited.set(edited.size() - 1, AiMessage.from("This is answer number " + turn + "."));
            small.set(edited);
        }

        assertThat(turns(small)).hasSizeBetween(2, 12).endsWith(AiMessage.from("This is answer number 39."));
    }

    @Test
    void leavingTheWindowIsNotForgetting() {
        chat.add(UserMessage.from("I keep bees."), AiMessage.from("Nice."));
        chat.clear();

        assertThat(LarchMemory.of(larch).get("ada").messages()).isEmpty();
        assertThat(space.recall("bees").hits().get(0).text()).isEqualTo("I keep bees.");
    }

    @Test
    void aModelsReasoningIsHistoryButNotKnowledge() {
        AiMessage reply = AiMessage.from("<think>She may be lying.</think> Nice.");
        chat.add(UserMessage.from("I keep bees."), reply);

        assertThat(chat.messages()).endsWith(reply);
        assertThat(said()).containsExactly("I keep bees.", "Nice.");
    }

    @Test
    void pinnedMemoriesJoinTheOneSystemMessage() {
        space.remember(Memory.builder().text("Allergic to nuts.").pinned(true).build());
        chat.add(SystemMessage.from("Be long."), SystemMessage.from("Be brief."), UserMessage.from("Lunch?"));

        assertThat(chat.messages()).hasSize(2);
        assertThat(((SystemMessage) chat.messages().get(0)).text())
                .startsWith("Be brief.")
                .contains("Allergic to nuts.");
    }

    @Test
    void refusesAMemoryIdThatUsersCouldShare() {
        for (Object id : Arrays.asList(null, " ", "default", new Object())) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> LarchMemory.of(larch).get(id))
                    .withMessageContaining("memory id");
        }
    }
}
