package dev.larch.onnx;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TokenizerFuzzTest {
    private static final Tokenizer WORDS = Model.bundled().tokenizer().get();
    private static final int LIMIT = 16;

    @Provide
    Arbitrary<String> texts() {
        Arbitrary<String> part = Arbitraries.oneOf(
                Arbitraries.of(
                        "\u0301", "\u0316", "é", " ", "\n", ". ", "。", "-", "xq", "oak", "한", "中", "🌲", "\ud83c"),
                Arbitraries.strings().ofMaxLength(3));
        return part.flatMap(run -> Arbitraries.of(1, 2, 60, 300).map(run::repeat))
                .list()
                .ofMaxSize(5)
                .map(runs -> String.join("", runs));
    }

    @Property(seed = "1", tries = 300)
    void piecesJoinToTheTextAndTokensAreBoundedByItsLength(@ForAll("texts") String text) {
        List<String> pieces = new Splitter(WORDS, LIMIT).split(text);

        assertThat(String.join("", pieces)).isEqualTo(text);
        assertThat(WORDS.encode(text).length).isLessThanOrEqualTo(3 * text.length());
    }

    @Property(seed = "1", tries = 300)
    void aTextsPlaceDoesNotChangeItsTokens(@ForAll("texts") String text) {
        assertThat(WORDS.encode(" ".repeat(63) + text)).isEqualTo(WORDS.encode(text));
    }

    /** Sorting these as one run is quadratic; the time-out only turns that into a failure. */
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void theLongestRunOfMarksIsDropped() {
        assertThat(WORDS.encode("a" + "\u0301\u0316".repeat(1_999_999))).isEqualTo(WORDS.encode("a"));
    }
}
