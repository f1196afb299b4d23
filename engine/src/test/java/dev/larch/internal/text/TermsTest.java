package dev.larch.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TermsTest {
    @ParameterizedTest
    @CsvSource({
        "Café Zürich, cafe zurich",
        "cafe\u0301, café",
        "Straße Łódź, strasse lodz",
        "ΟΔΌΣ, οδος",
        "Ada’s paintings, ada painted",
        "She went and bought it, go buying",
        "ＬＡＲＣＨ, larch"
    })
    void spellingsOfOneWordGiveOneTerm(String one, String other) {
        assertThat(Terms.of(one)).isNotEmpty().isEqualTo(Terms.of(other));
    }

    @ParameterizedTest
    @CsvSource({"我上个月搬到了里斯本, 里斯本", "我有一只猫, 猫", "昨日ラーメンを食べた, ラーメン", "ฉันชอบกินมะม่วงมาก, มะม่วง", "서울에서 살아요, 서울"})
    void aWordIsFoundInsideASentenceWithoutSpaces(String sentence, String word) {
        assertThat(Terms.of(word)).isNotEmpty().isSubsetOf(Terms.of(sentence));
    }

    @ParameterizedTest
    @CsvSource({"C#, C++", "C#, C", "A+, B+", "서울에서, 부산에서", "東京では, 大阪では", "학교를, 회사를"})
    void wordsThatShareOnlyAParticleOrALetterShareNoTerm(String one, String other) {
        assertThat(Terms.of(one)).isNotEmpty().doesNotContainAnyElementsOf(Terms.of(other));
    }

    @ParameterizedTest
    @CsvSource({"-18, 18 -18", "10-18, 10 18", "€500, 500 €500", "500 €, 500 €500", "-$5, 5 -$5", "issue#12, issu 12"})
    void anAmountIsFoundWithItsSignsAndWithout(String text, String terms) {
        assertThat(String.join(" ", Terms.of(text))).isEqualTo(terms);
    }

    @Test
    void functionWordsAreNoTerms() {
        assertThat(Terms.of("And when was that? I’m not, it's you.")).isEmpty();
    }

    @Test
    void wordsKnowTheirPlaceInTheText() {
        assertThat(Terms.words("I keep Bees")).containsExactly(new Word("keep", 2, 6), new Word("bee", 7, 11));
    }
}
