package dev.larch.internal.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.classify.Classifier;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.text.Difference;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConflictRelevanceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Where do I work?            | I work at Acme.            | I work at Globex.          | true
            Do I work at Acme?          | I work at Acme.            | I work at Globex.          | true
            Who works at Acme?          | Mira works at Acme.        | Mira works at Globex.      | false
            Do I love jazz?             | I love jazz.               | I hate jazz.               | true
            Do I like tea?              | I like tea.                | I like coffee.             | false
            Does Mira live in Ghent?    | Mira lives in Ghent.       | Otto lives in Ghent.       | false
            Where does Otto live?       | Mira lives in Ghent.       | Otto lives in Ghent.       | false
            When is my day off?         | Monday is my day off.      | Friday is my day off.      | true
            Did order 12 ship?          | Our order 12 has shipped.  | Our order 13 has shipped.  | false
            What is the old mill's age? | The old mill is from 1820. | The old mill is from 1802. | true
            """)
    void theQuestionTellsANewValueFromAnotherSubject(String question, String older, String newer, boolean bears) {
        Difference difference = Difference.between(older, newer).orElseThrow();

        Question asked = Question.read(
                question,
                List.of(),
                Instant.EPOCH.atZone(ZoneOffset.UTC),
                (text, gist) -> new float[1],
                Classifier.of("none"));
        assertThat(new ConflictRelevance(asked.terms(), asked.checksValue()).holds(older, newer, difference))
                .isEqualTo(bears);
    }
}
