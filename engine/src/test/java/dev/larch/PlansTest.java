package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PlansTest {
    @RegisterExtension
    final Harness harness = new Harness();

    /** Six sessions, on the first six days of 2024. It is now the tenth. */
    private MemorySpace filled() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(120));
        return space;
    }

    private static Query.Builder ask(String question) {
        return Query.builder(question).asOf(day(10));
    }

    private static void say(MemorySpace space, String id, int day, String text) {
        space.remember(memory(id, text)
                .speaker("user")
                .session("day" + day)
                .time(day(day))
                .build());
    }

    private static List<String> sessions(Recall recall) {
        return recall.hits().stream()
                .map(hit -> hit.memory().orElseThrow().session())
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Where is the telescope?                               | LOOKUP
            What is the colour of the telescope?                  | LOOKUP
            What did we discuss last time?                        | PERIOD
            What did I say about the guitar on 2 January?         | PERIOD
            Summarize my marathon training.                       | OVERVIEW
            In which order did we get to the oven and the flour?  | OVERVIEW
            How many concerts were there?                         | LIST
            Where was the author of the book of Ada Byron born?   | CHAIN
            What is coming up next week?                          | AGENDA
            """)
    void theWordingChoosesThePlan(String question, Intent plan) {
        assertThat(filled().recall(ask(question).build()).intent()).isEqualTo(plan);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            What did we discuss last time?                  | s5
            Let's pick up where we left off.                | s5
            What came up in our 2nd session?                | s1
            What did we talk about three conversations ago? | s3
            What did we discuss 7 days ago?                 | s2
            What happened on January 4th?                   | s3
            """)
    void aSpanWithNoSubjectIsAnsweredFromThatSpanAlone(String question, String session) {
        MemorySpace space = filled();

        assertThat(sessions(space.recall(ask(question).build()))).containsExactly(session);
        assertThat(sessions(space.recall(ask(question).k(100).budget(2000).build())))
                .containsExactly(session);
    }

    @Test
    void theWholeOfALongSpanIsSearched() {
        MemorySpace space = filled();
        for (int i = 0; i < 400; i++) {
            say(space, "late" + i, 8, i == 390 ? "A heron stood there." : "Parcel%d came.".formatted(i));
        }
        for (int i = 0; i < 120; i++) {
            say(space, "early" + i, 7, "Heron number%d, heron.".formatted(i));
        }

        assertThat(ids(space.recall(
                        ask("Which heron did I mention on 8 January?").build())))
                .first()
                .isEqualTo("late390");
    }

    @Test
    void anOverviewKeepsToItsSubjectAndIsSetOutByDay() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(280));

        Recall recall = space.recall(Query.builder("Summarize the telescope and the comet.")
                .k(100)
                .budget(300)
                .build());

        assertThat(sessions(recall)).containsExactlyInAnyOrder("s3", "s9");
        assertThat(recall.context().lines().filter(line -> line.startsWith("[")))
                .containsExactly("[2024-01-04]", "[2024-01-10]");
        assertThat(recall.tokens()).isBetween(200, 300);
    }

    @Test
    void aCallerCanNameTheIntentInAnyLanguage() {
        Query.Builder query = ask("Worüber sprachen wir am 2024-01-03?").k(100).budget(200);

        Recall recall = filled().recall(query.intent(Intent.PERIOD).build());

        assertThat(recall.intent()).isEqualTo(Intent.PERIOD);
        assertThat(sessions(recall)).containsExactly("s2");
    }

    @ParameterizedTest
    @EnumSource(value = Intent.class, names = "AGENDA", mode = EnumSource.Mode.EXCLUDE)
    void aWrongIntentStillFindsTheAnswer(Intent intent) {
        MemorySpace space = filled();
        say(space, "key", 7, "The spare key is under the heron.");

        assertThat(ids(space.recall(ask("spare key heron").intent(intent).k(3).build())))
                .contains("key");
    }

    @Test
    void aChainFollowsCurrentFactsAndReturnsItsStepsInOrder() {
        MemorySpace space = harness.space();
        List<String> facts = List.of(
                "The author of Winter Quay is Otto Brandt.",
                "Otto Brandt is married to Lena Voss.",
                "Lena Voss was born in Ghent.",
                "Mira Sand is married to Paul Adler.",
                "Paul Adler was born in Tartu.",
                "The author of Summer Lane is Ivo Roth.",
                "The author of Winter Quay is Mira Sand.");
        for (int i = 0; i < facts.size(); i++) {
            space.remember(memory("f" + i, facts.get(i))
                    .time(day(1).plusSeconds(60L * i))
                    .build());
        }

        Recall recall = space.recall("Where was the person who is married to the author of Winter Quay born?");

        assertThat(recall.intent()).isEqualTo(Intent.CHAIN);
        assertThat(ids(recall)).startsWith("f6", "f3", "f4");
    }

    @Test
    void theAgendaGoesByTheDaysThatMemoriesSpeakOf() {
        MemorySpace space = filled();
        say(space, "concert", 2, "I got tickets for the concert on 18 January.");
        say(space, "gone", 3, "The plumber comes next Tuesday.");
        say(space, "dentist", 9, "The dentist is next Tuesday.");
        say(space, "far", 9, "We fly to Oslo on 3 March.");

        Recall recall =
                space.recall(ask("What is coming up next week?").budget(300).build());

        assertThat(ids(recall)).containsExactlyInAnyOrder("concert", "dentist");
        assertThat(recall.context()).contains("The dentist is next Tuesday [2024-01-16].");
        assertThat(space.recall(ask("Anything on 16 January?").build())
                        .hits()
                        .get(0)
                        .speaksOf())
                .containsExactly(new Hit.Days(LocalDate.of(2024, 1, 16), LocalDate.of(2024, 1, 16)));
    }

    @Test
    void thePartOfAPeriodThatIsOverIsNotComingUp() {
        MemorySpace space = harness.space();
        say(space, "gone", 2, "The plumber comes on 5 January.");
        say(space, "concert", 2, "The concert is on 18 January.");

        assertThat(ids(space.recall(
                        ask("What is coming up this month?").budget(300).build())))
                .containsExactly("concert");
    }

    @Test
    void whatWasDoneTodayIsNotComingUp() {
        MemorySpace space = harness.space();
        say(space, "ran", 10, "I went running today.");
        say(space, "tickets", 10, "I got tickets for today.");
        say(space, "plumber", 10, "The plumber comes today.");
        say(space, "both", 10, "I finished the report today. The review is tomorrow.");

        assertThat(ids(space.recall(ask("What is coming up?").budget(300).build())))
                .containsExactlyInAnyOrder("tickets", "plumber", "both");
        assertThat(ids(space.recall(ask("Anything on 10 January 2024?")
                        .intent(Intent.AGENDA)
                        .asOf(day(20))
                        .budget(300)
                        .build())))
                .contains("ran");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            I had to cancel the dentist appointment.          | (cancelled on 2024-01-08)
            The dentist appointment was rescheduled to 25 January.    | (moved to 2024-01-25)
            """)
    void aPlanThatWasChangedIsMarked(String change, String mark) {
        MemorySpace space = harness.space();
        say(space, "plan", 7, "I booked the dentist appointment for 16 January.");
        say(space, "change", 8, change);
        space.awaitSummaries();

        Recall recall =
                space.recall(ask("What is coming up next week?").budget(300).build());

        assertThat(recall.context()).contains("for 16 January. " + mark);
        assertThat(recall.hits())
                .filteredOn(hit -> hit.id().equals("plan"))
                .singleElement()
                .satisfies(hit ->
                        assertThat(hit.outdated().orElseThrow().newer().id()).isEqualTo("change"));
    }

    @Test
    void aModelsSummaryOfThePeriodLeadsTheContextAndNamesItsSources() {
        MemorySpace space = harness.space(harness.builder().summarizer(request -> "They talked it all through."));
        space.rememberAll(dialogue(120));
        space.awaitSummaries();

        String first = space.recall(Query.builder("What did we discuss on 2024-01-06?")
                        .budget(300)
                        .build())
                .context()
                .lines()
                .findFirst()
                .orElseThrow();

        assertThat(first).contains("They talked it all through. (sources: ");
        String node = first.substring(first.lastIndexOf(' ') + 1, first.length() - 1);
        assertThat(space.tree(Tree.TIME).sources(node).map(Memory::session).distinct())
                .containsExactly("s5");
    }

    @Test
    @Tag("slow")
    void theWorkOfAnOverviewGrowsFarMoreSlowlyThanItsSpan() {
        long[] work = IntStream.of(1_600, 4_000)
                .mapToLong(turns -> {
                    MemorySpace space = harness.space();
                    space.rememberAll(dialogue(turns));
                    Recall recall = space.recall(
                            Query.builder("Summarize 2024.").k(100).budget(500).build());
                    assertThat(sessions(recall)).hasSizeGreaterThan(5);
                    return recall.comparisons() + recall.timeNodes() + recall.postings();
                })
                .toArray();

        assertThat(work[1]).isLessThan(work[0] * 7 / 4);
    }
}
