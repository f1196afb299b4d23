package dev.larch.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SentencesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "I saw Dr. Lee at 3 p.m. on Jan. 5.| It cost 3.50, e.g. a lot.| So did I.| Bye",
                "Ursula K. Le Guin lived in the U.S. for years.| Really?!| \"Yes.\"| Well... maybe.",
                "To do:|\n1. Buy milk|\n2. Call Bo.|\r\n- rest",
                "我搬到了里斯本。|你呢？|「很好！」|再见",
                "see example.com for more.| then call me",
                "The pills are safe to take in the evening, but only\nif you have eaten.|\n\nok"
            })
    void cutsAtTheBarsAndNowhereElse(String marked) {
        String text = marked.replace("|", "");
        assertThat(Sentences.of(text).stream().map(span -> span.of(text)))
                .containsExactlyElementsOf(List.of(marked.split("\\|", -1)).stream()
                        .map(String::strip)
                        .toList());
    }

    @Test
    void piecesEndWithASentenceWhereOneIsInReach() {
        assertThat(Sentences.pieces("One two. Three four. Five six seven eight nine ten.", 22))
                .containsExactly("One two. Three four. ", "Five six seven eight ", "nine ten.");
    }

    @Test
    void piecesOfAnyTextJoinToItAndKeepPairsWhole() {
        String[] parts = {"a", "B", ".", " ", "\n", "\r", "😀", "。", "?", "\"", "1", ","};
        Random random = new Random(1);
        for (int round = 0; round < 2_000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(60), 0, parts.length).forEach(part -> text.append(parts[part]));
            int max = 2 + random.nextInt(12);
            List<String> pieces = Sentences.pieces(text.toString(), max);
            assertThat(String.join("", pieces)).isEqualTo(text.toString());
            assertThat(pieces)
                    .allMatch(piece -> !piece.isEmpty() && piece.length() <= max)
                    .noneMatch(piece -> Character.isLowSurrogate(piece.charAt(0)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".", " ", "a", "A. ", "a,\n", ".a"})
    void aMillionRepeatsOfAnythingAreSplit(String unit) {
        String text = unit.repeat(1_000_000);
        assertThat(Sentences.pieces(text, 500).stream().mapToInt(String::length).sum())
                .isEqualTo(text.length());
    }
}
