package dev.larch.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.larch.Hit;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.testing.WordEmbedder;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;

class LarchChatMemoryTest {
    private final Larch.Builder builder = Larch.builder().embedder(new WordEmbedder());
    private final Larch larch = builder.inMemory();
    private final MemorySpace ada = larch.space("ada");
    private final LarchChatMemory memory = LarchChatMemory.of(ada);

    @AfterEach
    void close() {
        larch.close();
    }

    private static List<Message> burst(int round, int size) {
        List<String> ids =
                IntStream.range(0, size).mapToObj(i -> round + "." + i).toList();
        return List.of(
                new UserMessage("Weather " + round + "?"),
                AssistantMessage.builder()
                        .content("")
                        .toolCalls(ids.stream()
                                .map(id -> new ToolCall(id, "function", "weather", "{}"))
                                .toList())
                        .build(),
                ToolResponseMessage.builder()
                        .responses(ids.stream()
                                .map(id -> new ToolResponse(id, "weather", "Rain."))
                                .toList())
                        .build(),
                new AssistantMessage("Wet " + round + "."));
    }

    @Test
    void everyWindowIsWholeExchangesFromTheEnd() {
        List<Message> all = IntStream.range(0, 4)
                .boxed()
                .flatMap(round -> burst(round, 1 + round % 3).stream())
                .toList();
        memory.add("monday", all);

        Set<Integer> sizes = new TreeSet<>();
        for (int tokens = 1; !sizes.contains(all.size()); tokens++) {
            List<Message> window = memory.windowTokens(tokens).get("monday");
            assertThat(window).isEqualTo(all.subList(all.size() - window.size(), all.size()));
            sizes.add(window.size());
        }
        assertThat(sizes).hasSizeGreaterThan(2).isSubsetOf(4, 8, 12, 16);
    }

    @Test
    void historySurvivesARestartInOrderWithoutTheCallThatItInterrupted(@TempDir Path directory) {
        List<Message> all = new ArrayList<>(burst(0, 3));
        all.addAll(List.of(new UserMessage("Yes."), new AssistantMessage("Yes.")));
        all.addAll(burst(1, 2).subList(0, 2));
        try (Larch first = builder.open(directory)) {
            all.forEach(message -> LarchChatMemory.of(first.space("ada")).add("monday", message));
        }
        try (Larch second = builder.open(directory)) {
            assertThat(LarchChatMemory.of(second.space("ada")).get("monday")).isEqualTo(all.subList(0, all.size() - 1));
        }
    }

    @Test
    void mediaAndAProvidersMetadataComeBack() {
        byte[] bytes = {1, 2, 3};
        memory.add(
                "monday",
                UserMessage.builder()
                        .text("")
                        .media(
                                Media.builder()
                                        .mimeType(Media.Format.IMAGE_PNG)
                                        .data(bytes)
                                        .build(),
                                new Media(Media.Format.IMAGE_PNG, URI.create("urn:hive")))
                        .metadata(Map.of("signatures", List.of(bytes), "index", 2, "client", new Object()))
                        .build());

        UserMessage back = (UserMessage) memory.get("monday").get(0);

        assertThat(back.getMedia()).extracting(Media::getData).containsExactly(bytes, "urn:hive");
        assertThat(back.getMetadata()).containsEntry("index", 2).doesNotContainKey("client");
        assertThat(((List<?>) back.getMetadata().get("signatures")).get(0)).isEqualTo(bytes);
    }

    @Test
    void clearingEmptiesOneWindowAndForgetsNothing() {
        memory.add("monday", List.of(new SystemMessage("Be brief."), new UserMessage("I keep bees.")));
        memory.add("friday", new UserMessage("Hello."));
        assertThat(memory.get("monday")).extracting(Message::getText).containsExactly("Be brief.", "I keep bees.");

        memory.clear("monday");

        assertThat(memory.get("monday")).isEmpty();
        assertThat(memory.get("friday")).hasSize(1);
        assertThat(ada.recall("Be brief about bees").hits())
                .extracting(Hit::text)
                .containsOnly("I keep bees.", "Hello.");
    }

    @Test
    void aConversationNeedsAnIdAndAUser() {
        LarchChatMemory shared = LarchChatMemory.of(larch, Map.of("monday", "ada")::get);
        shared.add("monday", new UserMessage("Hello."));

        assertThat(larch.spaces()).containsExactly("ada");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> shared.get("friday"))
                .withMessageContaining("user id");
        assertThatIllegalArgumentException().isThrownBy(() -> shared.get(" ")).withMessageContaining("conversation id");
    }
}
