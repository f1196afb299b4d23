package dev.larch.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.OddText;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** What the readers of text return is inside the text, and no larger than it allows. */
class TextFuzzTest {
    @Provide
    Arbitrary<String> texts() {
        Arbitrary<String> odd = OddText.with(List.of())
                .flatMap(text -> Arbitraries.of(3, 12, 300).map(text::ofLength))
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
        return Arbitraries.oneOf(odd, Arbitraries.strings().ofMaxLength(60));
    }

    @Property(seed = "1")
    void sentencesHoldAllButTheSpaceBetweenThem(@ForAll("texts") String text) {
        int end = 0;
        for (Span sentence : Sentences.of(text)) {
            assertThat(text.substring(end, sentence.start()).chars()).allMatch(TextFuzzTest::isSpace);
            assertThat(sentence.end()).isGreaterThan(sentence.start());
            end = sentence.end();
        }
        assertThat(text.substring(end).chars()).allMatch(TextFuzzTest::isSpace);
    }

    private static boolean isSpace(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    @Property(seed = "1")
    void everyTermHasAPlaceInTheText(@ForAll("texts") String text) {
        List<Word> words = Terms.words(text);

        assertThat(words)
                .hasSizeLessThanOrEqualTo(2 * text.length())
                .allMatch(word -> !word.term().isEmpty())
                .allMatch(word -> 0 <= word.start() && word.start() < word.end() && word.end() <= text.length());
        assertThat(Terms.words(text))
                .as("nothing is left over from the text before")
                .isEqualTo(words);
    }

    @Property(seed = "1", tries = 300)
    void aDifferenceQuotesBothTexts(@ForAll("texts") String shared, @ForAll("texts") String added) {
        String older = "We saw " + shared + " here today";
        String newer = "We saw " + shared + added + " here today";

        assertThat(Difference.between(older, older)).isEmpty();
        assertThat(Difference.between(older, newer).stream())
                .allMatch(found -> older.contains(found.was()) && newer.contains(found.now()));
    }
}
