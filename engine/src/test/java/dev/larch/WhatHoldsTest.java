package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static dev.larch.ProfileTest.said;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WhatHoldsTest {
    @RegisterExtension
    final Harness harness = new Harness();

    private MemorySpace with(Larch.Builder builder, String older, String newer) {
        MemorySpace space = harness.space(builder);
        space.rememberAll(List.of(said("old", -200, older), said("new", -100, newer)));
        return space;
    }

    private MemorySpace with(String older, String newer) {
        return with(harness.builder(), older, newer);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Where do I work?          | I work at Acme.              | I start at Globex on Monday.
            Where do I work?          | I work at Acme.              | I have left Acme.
            Where do I live?          | I live in Ghent.             | We moved to Porto last week.
            Who is my manager?        | My manager is Greta.         | I report to Omar now.
            What is my salary?        | My salary is 50k.            | I got a raise to 56k.
            Is the trip still on?     | We booked a trip to Oslo for June. | We cancelled the trip to Oslo.
            What is the freezer at?   | The freezer is at 18 degrees. | The freezer is at -18 degrees.
            How much is the deposit?  | The deposit is $500.         | The deposit is €500.
            How much is the deposit?  | The deposit is 500 €.        | The deposit is 500 £.
            Which grade is the paper? | The paper has the grade B.   | The paper has the grade B+.
            What do I drive?          | My car is a Volvo, and it rattles. | Sold the old thing and bought a used Mazda.
            Where did Karl die?       | Karl of Ghent died in the city of Oslo. | Karl of Ghent died in the city of Rodez.
            Do I eat meat?            | I eat meat.                  | I do not eat meat.
            Esse ich Fleisch?         | Ich esse Fleisch.            | Ich esse Fleisch nicht.
            """)
    void theLatestStatementComesFirstAndTheEarlierIsMarkedAndListed(String question, String older, String newer) {
        MemorySpace space = with(older, newer);

        Recall recall = space.recall(question);

        assertThat(ids(recall)).containsExactly("new", "old");
        assertThat(recall.hits().get(1).outdated()).isPresent();
        assertThat(space.conflicts()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"我对海鲜过敏吗？,我对海鲜过敏。,我对海鲜不过敏。", "肉を食べますか？,私は肉を食べます。,私は肉を食べません。", "고기를 먹어요?,저는 고기를 먹어요.,저는 고기를 안 먹어요."})
    void aNegationIsAnUpdateInScriptsWithoutSpacesToo(String question, String older, String newer) {
        MemorySpace space = harness.space();
        space.remember(
                memory("old", older).vector(Words.vector(question)).time(day(1)).build());
        space.remember(memory("new", newer)
                .vector(Words.vector(question + " x"))
                .time(day(2))
                .build());

        Recall recall = space.recall(question);

        assertThat(ids(recall)).containsExactly("new", "old");
        assertThat(recall.hits().get(1).outdated()).isPresent();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "I would love to work at Globex one day.",
                "I am thinking of leaving Acme.",
                "I might apply for a job at Globex.",
                "My sister starts at Globex on Monday.",
                "Mira has left Acme.",
                "Mira got a new job at Globex, and we had cake.",
                "I applied for a job. It is at Globex.",
                "I had an interview at Globex yesterday.",
                "Should I work at Globex?",
                "I work with Omar."
            })
    void aPlanAWishOrSomebodyElsesNewsIsNoUpdate(String later) {
        MemorySpace space = with("I work at Acme.", later);

        Hit first = space.recall("Where do I work?").hits().get(0);

        assertThat(first.id()).isEqualTo("old");
        assertThat(first.outdated()).isEmpty();
        assertThat(space.conflicts()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Where did I work before?", "Where did I work in July 2023?"})
    void aQuestionAboutThePastGetsThePast(String question) {
        Hit first = with("I work at Acme.", "I work at Globex.")
                .recall(question)
                .hits()
                .get(0);

        assertThat(first.id()).isEqualTo("old");
        assertThat(first.outdated()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            How is the cold now?                  | How is the garden now?
            I had lunch with Ana at the market.   | I had lunch with Bo at the market.
            I write C# at work.                   | I write C++ for fun.
            I really like tea.                    | I really like coffee.
            Mira lives in Ghent.                  | Otto lives in Ghent.
            The maze has a square grid. Explain how to draw the walls. | The maze has a square grid. Explain how to draw the exit.
            Thanks a lot, that is great.          | Thanks a lot, that is perfect.
            """)
    void whatCanBothBeTrueIsNoConflict(String older, String newer) {
        assertThat(with(older, newer).conflicts()).isEmpty();
    }

    @Test
    void theLatestNewsOfASubjectAnswersWhetherItStillHolds() {
        MemorySpace space = with("The choir rehearses with me on Thursdays.", "Sang with the choir for the last time.");

        assertThat(ids(space.recall("Does the choir still rehearse with me?"))).containsExactly("new", "old");
    }

    @Test
    void aQuestionThatNamesOneOfTwoValuesGetsThatOne() {
        Hit first = with("I write C# at work.", "I write C++ for fun.")
                .recall("Where do I write C#?")
                .hits()
                .get(0);

        assertThat(first.id()).isEqualTo("old");
        assertThat(first.outdated()).isEmpty();
    }

    @Test
    void aDateInTheQuestionIsNotOutdoneByALaterValue() {
        Hit first = with("The door code is 1111.", "The door code is 2222.")
                .recall("What was the door code on 14 June 2023?")
                .hits()
                .get(0);

        assertThat(first.id()).isEqualTo("old");
        assertThat(first.outdated()).isEmpty();
    }

    @Test
    void aJudgeRetiresOnlyIfItIsAllowedToAndThatCanBeTakenBack() {
        MemorySpace space = with(
                harness.builder().judge(conflict -> true).judgeRetires(true),
                "I work at Acme.",
                "I start at Globex on Monday.");
        space.awaitSummaries();
        assertThat(ids(space.list(Filter.all()))).containsExactly("new");

        space.unlink("new", Link.REPLACES, "old");
        space.awaitSummaries();
        assertThat(ids(space.list(Filter.all()))).containsExactly("old", "new");
    }

    @Test
    void aJudgeDoesNotRetireAMemoryThatSaysMore() {
        MemorySpace space = with(
                harness.builder().judge(conflict -> true).judgeRetires(true),
                "I work at Acme. I am allergic to eggs.",
                "I start at Globex on Monday.");
        space.awaitSummaries();

        assertThat(space.conflicts()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"open", "settled", "keyed"})
    void aCorrectionKeepsItsTimeAndSettlesNothing(String pair) {
        MemorySpace space = harness.space();
        String key = pair.equals("keyed") ? "employer" : "";
        space.remember(memory("old", "I work at Akme.").key(key).time(day(-200)).build());
        space.remember(
                memory("new", "I work at Globex.").key(key).time(day(-100)).build());
        if (pair.equals("settled")) {
            space.settle("new", "old", false);
        }

        Memory corrected =
                space.remember(memory("old", "I work at Acme Limited.").key(key).build());

        assertThat(corrected.time()).isEqualTo(day(-200));
        assertThat(ids(space.recall("Where do I work?")))
                .isEqualTo(pair.equals("open") ? List.of("new", "old") : List.of("new"));
        space.restore("old", 1);
        assertThat(ids(space.recall("Where do I work?"))).first().isEqualTo("old");
    }

    @Test
    void aTypoKeepsItsTimeAndNewsIsDatedNow() {
        MemorySpace space = harness.space();
        space.remember(memory("home", "I live in Lisbn.").time(day(-200)).build());

        assertThat(space.remember(memory("home", "I live in Lisbon.").build()).time())
                .isEqualTo(day(-200));
        assertThat(space.remember(memory("home", "I live in Porto.").build()).time())
                .isEqualTo(harness.clock.instant());
    }

    @Test
    void aCorrectionDoesNotTakeTheKeyFromAMemoryOfTheSameMoment() {
        MemorySpace space = harness.space();
        space.rememberAll(List.of(
                memory("old", "I work at Akme.").key("job").build(),
                memory("new", "I work at Globex.").key("job").build()));

        space.remember(memory("old", "I work at Acme.").key("job").build());

        assertThat(ids(space.list(Filter.all()))).containsExactly("new");
    }

    @Test
    void yesterdayIsInTheQuerysZoneOrElseTheSpaces() {
        MemorySpace space = harness.space();
        space.remember(memory("bulbs", "I planted the bulbs.")
                .time(Instant.parse("2023-08-06T17:00:00Z"))
                .build());
        space.remember(memory("call", "My aunt phoned.")
                .time(Instant.parse("2023-08-07T17:00:00Z"))
                .build());
        Query.Builder yesterday = Query.builder("What happened yesterday?").asOf(Instant.parse("2023-08-08T02:00:00Z"));
        assertThat(ids(space.recall(yesterday.build()))).first().isEqualTo("call");

        space.profile().zone(ZoneId.of("America/Los_Angeles"));
        space.compact();

        assertThat(ids(space.recall(yesterday.build()))).first().isEqualTo("bulbs");
        assertThat(space.recall(yesterday.zone(ZoneId.of("Asia/Tokyo")).build()).context())
                .startsWith("[2023-08-07]\nI planted");
    }
}
