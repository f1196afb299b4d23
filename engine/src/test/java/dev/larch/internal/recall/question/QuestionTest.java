package dev.larch.internal.recall.question;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.classify.Classifier;
import dev.larch.internal.text.LowerCase;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class QuestionTest {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2024-02-29T23:30:00+13:00[Pacific/Auckland]");
    private static final String PARTS =
            "last,next,this,the,in,on,of,to,and,between,since,every,ago,may,february,29,31st,0,99,999,99999999999,"
                    + "2023,1900,2099,2023-02-30,31/12/2024,13月,٣,day,weeks,months,years,weekend,friday,summer,our,session,sessions,first,"
                    + "twenty,hundred,a few,summarize,did,will,İ,ß,\u0301,\ud83d,-,.,'s";

    private static Question read(String text) {
        return Question.read(text, List.of(), NOW, (asked, gist) -> new float[] {1}, Classifier.of("none"));
    }

    @Provide
    Arbitrary<String> questions() {
        return Arbitraries.of(PARTS.split(",", -1)).list().ofMaxSize(9).map(parts -> String.join(" ", parts));
    }

    @Property(seed = "16", tries = 3000)
    void anyWordsGivePeriodsThatRunForwardsAndLieInTheText(@ForAll("questions") String text) {
        List<DateMention> dates = new ArrayList<>(read(text).times().dates());
        dates.addAll(DateMention.said(text, NOW.toLocalDate()));

        for (DateMention date : dates) {
            assertThat(date.where().end()).isBetween(date.where().start() + 1, text.length());
            assertThat(date.periods()).isNotEmpty().allMatch(period -> period.length() > 0);
        }
        assertThat(read(text).times().periods(2020, 2024)).allMatch(period -> period.length() > 0);
    }

    @Test
    void noExpressionSeesARunOfCombiningMarks() {
        String text = "Friday a" + "\u0301".repeat(40_000) + " yesterday";

        assertThat(LowerCase.of(text)).hasSameSizeAs(text).doesNotContain("\u0301");
        assertThat(read(text).times().dates()).hasSize(2);
    }

    @Test
    void anOverviewIsEmbeddedByItsSubjectAlone() {
        List<String> gists = new ArrayList<>();
        for (String text : List.of("Can you summarize my job hunt?", "Where do I work?")) {
            Question.read(
                    text,
                    List.of(),
                    NOW,
                    (asked, gist) -> {
                        gists.add(gist);
                        return new float[] {1};
                    },
                    Classifier.of("none"));
        }

        assertThat(gists).containsExactly("job hunt", "Where do I work?");
    }
}
