package dev.larch.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.LanguageModel;
import dev.larch.Memory;
import dev.larch.Summarizer;
import dev.larch.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromptRoomTest {
    private record Request(Tree tree, List<String> parts, int memories, int length) implements Summarizer.Request {}

    private final List<String> prompts = new ArrayList<>();
    private final LanguageModel model = (system, user) -> {
        prompts.add(system + user);
        return user.contains("Lisbon") ? "Ada moved to Lisbon." : "艾达搬到了里斯本。";
    };

    private static Request request(String line) {
        List<String> parts = IntStream.range(0, 12_000 / (line.length() + 6))
                .mapToObj(i -> "(" + i + ") " + line)
                .toList();
        return new Request(Tree.TIME, parts, parts.size(), 400);
    }

    @ParameterizedTest
    @CsvSource({"Ada told us that she had moved to Lisbon., 4000", "艾达三月搬到了里斯本，现在养蜜蜂。, 4000", "艾达三月搬到了里斯本。, 1000"})
    void aSummarysPromptsFitTheContextAndLeaveNothingOut(String line, int context) {
        Request request = request(line);
        (context == model.contextTokens() ? model : model.contextTokens(context))
                .summarizer()
                .summarize(request);

        assertThat(prompts)
                .allSatisfy(
                        prompt -> assertThat(prompt.getBytes(UTF_8).length / 3).isLessThan(context));
        assertThat(String.join("", prompts)).contains(request.parts());
    }

    @Test
    void aLargeContextNeedsOneCall() {
        model.contextTokens(32_000).summarizer().summarize(request("艾达三月搬到了里斯本。"));

        assertThat(prompts).hasSize(1);
    }

    @Test
    void otherPromptsKeepTheEndsOfWhatIsTooLong() {
        model.contextTokens(1_000)
                .tagger()
                .tags(Memory.builder()
                        .text("Start " + "蜂🐝".repeat(2_000) + " end")
                        .build());

        assertThat(prompts)
                .singleElement()
                .asString()
                .contains("Start", "end\n")
                .hasSizeLessThan(1_000);
    }
}
