package dev.larch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.text.Language;
import dev.larch.internal.text.LanguageGuess;
import dev.larch.internal.text.TermIndex;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LanguagesTest {
    /** Gives every text one vector, so that only terms can find it, under the default model's id. */
    private static final Embedder BLIND = new Embedder() {
        @Override
        public String id() {
            return "all-minilm-l6-v2-q";
        }

        @Override
        public int dimensions() {
            return 384;
        }

        @Override
        public List<float[]> embed(List<String> texts) {
            float[] ones = new float[dimensions()];
            Arrays.fill(ones, 1);
            return Collections.nCopies(texts.size(), ones);
        }
    };

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            GERMAN     | Wir haben mit den Kindern im Garten gespielt     | Kind
            SPANISH    | Los vecinos tienen dos gatos en la terraza       | vecina
            FRENCH     | Nous avons vendu les chevaux de la ferme         | cheval
            ITALIAN    | Ho comprato dei regali per la nonna che è malata  | regalo
            PORTUGUESE | Eu não gosto dos limões que ela comprou          | limão
            DUTCH      | Ik heb de boeken naar het station gebracht       | boek
            SWEDISH    | Jag har sålt bilarna och är inte ledsen          | bil
            TURKISH    | Dün kitapları kardeşim için aldım                | kitaplardan
            RUSSIAN    | Я оставила ключи у соседки                       | соседка
            GREEK      | Αγόρασα δύο βιβλία για τον αδελφό μου            | αδελφός
            ARABIC     | ذهبت إلى المكتبة مع أخي                          | مكتبات
            HINDI      | मैंने बच्चों के लिए किताबें खरीदीं                     | किताबों
            """)
    void aWordIsFoundInAnotherOfItsForms(Language language, String text, String query) {
        try (Larch larch = Larch.builder().embedder(BLIND).executor(work -> {}).inMemory()) {
            MemorySpace space = larch.space("ada");
            space.remember(text);
            space.remember("The kettle is broken.");

            Hit first = space.recall(query).hits().get(0);

            assertThat(LanguageGuess.of(text).language()).isEqualTo(language);
            assertThat(first.text()).isEqualTo(text);
            assertThat(first.signals().get(Signal.TERMS)).isPositive();
        }
    }

    @Test
    void thaiIsCutIntoWordsAndVietnameseKeepsItsAccents() {
        TermIndex index = new TermIndex();
        index.add(0, null, "ฉันเรียนเปียโนทุกวันอังคาร");
        index.add(1, null, "Má của tôi đã về nhà");
        index.add(2, null, "Tôi không sợ ma");

        assertThat(Stream.of("เรียน", "má", "ma").map(index::frequency)).containsExactly(1, 1, 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "My son met Maria de la Cruz in Los Angeles",
                "Die Hard, Men at War, Hat Trick",
                "I've been at the café, naïve as ever",
                "for (var i = 0; i < n; i++) { a[i] = e; }",
                "ok"
            })
    void englishIsNotTakenForAnotherLanguage(String text) {
        assertThat(LanguageGuess.of(text).foreign()).isFalse();
    }

    @Test
    void nothingOfAForgottenTextsStemsOrLanguageStays() throws IOException {
        String text = "Wir haben mit den Kindern im Garten gespielt";
        TermIndex index = new TermIndex();
        index.add(0, null, text);
        index.remove(0, null, text);

        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        index.writeTo(new DataOutputStream(saved));
        assertThat(saved.toString(UTF_8)).doesNotContain("kind", "GERMAN");
    }

    @Test
    void theEnglishModelSaysOnceThatItGetsOtherTextEvenAcrossRestarts(@TempDir Path store) {
        List<String> warnings = new ArrayList<>();
        Logger log = Logger.getLogger("dev.larch");
        log.setFilter(record -> !record.getMessage().contains("multilingual") || !warnings.add(record.getMessage()));
        try {
            for (int start = 0; start < 2; start++) {
                try (Larch larch =
                        Larch.builder().embedder(BLIND).forceWrites(false).open(store)) {
                    for (int i = 0; i < 9; i++) {
                        larch.space("ada").remember(i % 4 == 0 ? "Я оставила ключи" : "The keys are on the shelf " + i);
                    }
                    for (int i = 0; i < 9; i++) {
                        larch.space("code")
                                .remember("y = a * x[%d] + e; o = plt.plot(a, y, e); de = la(o, y)".formatted(i));
                    }
                    assertThat(warnings).hasSize(start);
                    for (int i = 0; i < 9; i++) {
                        larch.space("ben").remember("Wir haben mit den Kindern gespielt, " + i);
                    }
                    assertThat(warnings).singleElement().asString().contains("reembed --model multilingual");
                }
            }
        } finally {
            log.setFilter(null);
        }
    }
}
