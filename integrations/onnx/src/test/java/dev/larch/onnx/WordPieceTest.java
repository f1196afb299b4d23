package dev.larch.onnx;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WordPieceTest {
    private static final int UNKNOWN = 100;
    private static final Tokenizer WORDS = Model.bundled().tokenizer().get();

    @Test
    void framesKnownWordsWithBertsIds() {
        assertThat(WORDS.frame()
                        .around(new int[0], WORDS.encode("Hello, world!"))
                        .ids())
                .containsExactly(101, 7592, 1010, 2088, 999, 102);
    }

    @Test
    void ignoresCaseAccentsAndInvisibleCharacters() {
        assertThat(WORDS.encode("CAF\u00c9\u00a0de\u0301j\u200b\u00e0\u0000\tvu"))
                .isEqualTo(WORDS.encode("cafe deja vu"));
    }

    @Test
    void setsPunctuationAndIdeographsApart() {
        assertThat(WORDS.encode("a+b…中文"))
                .isEqualTo(WORDS.encode("a + b … 中 文"))
                .hasSize(6)
                .doesNotContain(UNKNOWN);
    }

    @Test
    void breaksARareWordIntoContinuations() {
        int[] ids = WORDS.encode("snowboarding");

        assertThat(ids).hasSizeGreaterThan(1).startsWith(WORDS.encode("snow"));
        assertThat(ids).isNotEqualTo(WORDS.encode("snow boarding"));
    }

    @Test
    void aWordWithAnUnknownPartOrOfOverAHundredLettersIsOneUnknown() {
        assertThat(WORDS.encode("tree🌲 " + "a".repeat(101))).containsExactly(UNKNOWN, UNKNOWN);
        assertThat(WORDS.encode("a".repeat(100))).doesNotContain(UNKNOWN);
    }

    @Test
    void aMarkerInTheTextStaysText() {
        assertThat(WORDS.encode("[SEP]")).isEqualTo(WORDS.encode("[ sep ]"));
    }
}
