package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RankingTest {
    @RegisterExtension
    final Harness harness = new Harness();

    private MemorySpace filled() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(60));
        return space;
    }

    /** Stores a session on a day, with Ada and Ben taking turns. The ids are the session's name and 0, 1 and so on. */
    private static void talk(MemorySpace space, String session, int day, String... turns) {
        for (int i = 0; i < turns.length; i++) {
            space.remember(memory(session + i, turns[i])
                    .speaker(i % 2 == 0 ? "Ada" : "Ben")
                    .session(session)
                    .time(day(day).plusSeconds(i))
                    .build());
        }
    }

    private static void note(MemorySpace space, String... facts) {
        for (int i = 0; i < facts.length; i++) {
            space.remember(memory("fact" + i, facts[i]).build());
        }
    }

    private static List<String> top(MemorySpace space, int k, String question, Signal... without) {
        return ids(space.recall(
                Query.builder(question).k(k).without(Set.of(without)).build()));
    }

    @Test
    void aQuestionAboutAThingIsNotAnsweredWithWhereTheUserLives() {
        MemorySpace space = harness.space();
        space.rememberAll(List.of(
                memory("home", "I moved to Lisbon in March.").build(),
                memory("key", "A spare key lies under a flowerpot.").build()));

        assertThat(ids(space.recall("Where is the spare key?"))).startsWith("key");
    }

    @Test
    void anAnswerIsFoundThroughTheQuestionBeforeIt() {
        MemorySpace space = filled();
        talk(space, "x", 9, "Hello.", "Hi.", "Morning.", "Which breed is your puppy?", "Beagle, eight pounds.");

        assertThat(top(space, 2, "puppy breed")).containsExactlyInAnyOrder("x3", "x4");
        assertThat(top(space, 2, "puppy breed", Signal.NEIGHBOURS, Signal.SESSION, Signal.TOPIC, Signal.SALIENCE))
                .doesNotContain("x4");
    }

    @Test
    void aDocumentIsRankedByWhatItSaysAndNotByItsTopic() {
        List<Memory> turns = dialogue(240);
        MemorySpace space = harness.space();
        for (int i = 0; i < turns.size(); i += 12) {
            space.remember(turns.subList(i, i + 12).stream().map(Memory::text).collect(Collectors.joining(" ")));
        }
        turns.forEach(turn -> space.remember(
                Memory.builder().text(turn.text()).tags(List.of("note")).build()));
        Query.Builder query = Query.builder("guitar chord");

        assertThat(space.recall(query.filter(Filter.all().tag("note")).build()).hits())
                .anySatisfy(hit -> assertThat(hit.signals()).containsKey(Signal.TOPIC));
        assertThat(space.recall(query.filter(Filter.all()
                                        .matching(memory -> memory.tags().isEmpty()))
                                .build())
                        .hits())
                .hasSize(10)
                .allSatisfy(hit -> assertThat(hit.signals()).doesNotContainKey(Signal.TOPIC));
    }

    @Test
    void factsThatWereAddedTogetherAreNotNeighbours() {
        MemorySpace space = filled();
        note(space, "Which breed is the puppy?", "Rent falls due monthly.");

        assertThat(space.recall(Query.builder("puppy breed").k(70).build()).hits())
                .filteredOn(hit -> hit.id().startsWith("fact"))
                .hasSize(2)
                .allSatisfy(hit -> assertThat(hit.signals()).doesNotContainKeys(Signal.NEIGHBOURS, Signal.SESSION));
    }

    @Test
    void aTurnGainsFromWordsFarAwayInItsSession() {
        MemorySpace space = filled();
        talk(space, "x", 9, "We toured Porto.", "Oh.", "Yes.", "Ah.", "Dinner meant sardines.");
        talk(space, "y", 10, "We toured Ghent.", "Oh.", "Yes.", "Ah.", "Mussels formed dinner.");

        assertThat(top(space, 10, "dinner Porto", Signal.COSINE)).containsSubsequence("x4", "y4");
        assertThat(top(space, 10, "dinner Ghent", Signal.COSINE)).containsSubsequence("y4", "x4");
    }

    @Test
    void linksBringTheRestOfAChainOfFacts() {
        MemorySpace space = harness.space();
        note(space, "Espresso causes jitters.", "Jitters spoil sketching.", "Spoiled sketching delays exhibitions.");
        for (int i = 0; i < 40; i++) {
            space.remember("Parcel%d, item%d.".formatted(i, i));
        }

        assertThat(top(space, 3, "espresso")).containsExactly("fact0", "fact1", "fact2");
        assertThat(top(space, 3, "espresso", Signal.LINKS)).doesNotContain("fact2");
    }

    @ParameterizedTest
    @CsvSource({"Ada,x0", "Ben,x1"})
    void theSpeakerWhomTheQuestionNamesComesFirst(String name, String id) {
        MemorySpace space = filled();
        talk(space, "x", 9, "Ben, my bicycle is green.", "Ada, my bicycle is orange.");

        Hit best = space.recall("What colour is " + name + "'s bicycle?").hits().get(0);

        assertThat(best.id()).isEqualTo(id);
        assertThat(best.signals().get(Signal.SPEAKER)).isPositive();
    }

    @Test
    void aQuestionAboutMyselfIsAboutTheUser() {
        MemorySpace space = harness.space();
        space.remember(memory("said", "The bicycle is green.").speaker("user").build());
        space.remember(memory("echo", "A green bicycle, I see, for my notes.")
                .speaker("assistant")
                .build());

        assertThat(top(space, 1, "Is my bicycle green?")).containsExactly("said");
    }

    @ParameterizedTest
    @CsvSource({
        "What did we cook on 5 March 2024?,march0",
        "What did we cook in July?,july0",
        "What did we cook yesterday?,recent0"
    })
    void aDateInTheQuestionChoosesAmongLikeMemories(String question, String id) {
        MemorySpace space = filled();
        talk(space, "march", 65, "We cooked risotto with peas.");
        talk(space, "july", 190, "Paella is what we cooked.");
        space.remember(memory("recent0", "Then we cooked dumplings.")
                .speaker("Ada")
                .time(Ticker.START.minus(Duration.ofDays(1)))
                .build());

        assertThat(top(space, 1, question)).containsExactly(id);
    }

    @Test
    void aDateAloneFindsItsDayInASpaceTooLargeToScoreWhole() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(400));

        Recall recall = space.recall(Query.builder("What happened on 2024-01-07?")
                .without(Set.of(Signal.COSINE))
                .build());

        assertThat(recall.hits())
                .extracting(hit -> hit.memory().orElseThrow().session())
                .containsOnly("s6");
        assertThat(recall.nothingRelevant()).isFalse();
    }

    @Test
    void aSessionThatIsTakenUpAgainIsFoundAndLabelledByItsLastDay() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(400));
        space.remember(memory("resumed", "Kettle descaled.")
                .speaker("Ada")
                .session("s0")
                .time(day(60))
                .build());
        Query query = Query.builder("What happened on 2024-02-29?")
                .without(Set.of(Signal.COSINE))
                .build();

        assertThat(ids(space.recall(query))).startsWith("resumed");
        assertThat(space.tree(Tree.TIME).root().label()).startsWith("2024-01-01 to 2024-02-29");
    }

    @Test
    void aPlanForTodayIsNotAQuestionAboutToday() {
        MemorySpace space = filled();
        talk(space, "x", 9, "My favourite dish to cook is risotto.");
        space.remember(memory("now", "The tram was late.").speaker("Ada").build());

        assertThat(top(space, 1, "What shall we cook today?")).containsExactly("x0");
        assertThat(top(space, 1, "What did we discuss today?")).containsExactly("now");
    }

    @Test
    void aQuestionOfWhenPrefersATurnThatTellsATime() {
        MemorySpace space = filled();
        talk(space, "x", 9, "We adopted kittens last Friday.");
        talk(space, "y", 10, "We adopted kittens.");

        assertThat(top(space, 1, "When did we adopt kittens?")).containsExactly("x0");
        assertThat(top(space, 1, "When did we adopt kittens?", Signal.DATE, Signal.SALIENCE))
                .containsExactly("y0");
    }

    @Test
    void aTurnThatTellsSomethingIsMoreSalientThanACheer() {
        MemorySpace space = filled();
        talk(space, "x", 9, "I bought a kayak in Bergen for fjord trips.", "Wow, a kayak, that sounds great!");

        List<Hit> hits = space.recall(Query.builder("kayak").k(2).build()).hits();

        assertThat(hits).extracting(Hit::id).containsExactly("x0", "x1");
        assertThat(hits.get(0).signals().get(Signal.SALIENCE))
                .isGreaterThan(2 * hits.get(1).signals().get(Signal.SALIENCE));
    }

    @Test
    void aFollowUpLeansOnTheRecentTurnsAndANewSubjectDoesNot() {
        MemorySpace space = filled();
        talk(space, "x", 9, "I climbed Triglav last June.");
        List<String> recent = List.of("Did anyone climb Triglav?");

        Recall followUp = space.recall(
                Query.builder("And when was that?").recentTurns(recent).build());
        Recall newSubject = space.recall(Query.builder("Which guitar chord suits a concert melody?")
                .recentTurns(recent)
                .build());

        assertThat(ids(followUp)).startsWith("x0");
        assertThat(followUp.hits().get(0).signals().get(Signal.RECENT_TURNS)).isPositive();
        assertThat(followUp.nothingRelevant()).isFalse();
        assertThat(ids(newSubject)).doesNotContain("x0");
    }

    @ParameterizedTest
    @CsvSource({"cafe,Das Café öffnet früh.", "ZÜRICH,Zurich has trams.", "北京,我去年在北京住了三个月。", "แมว,ฉันเลี้ยงแมวสองตัว"})
    void aWordIsFoundWhateverItsAccentsOrScript(String question, String text) {
        MemorySpace space = filled();
        note(space, text);

        Recall recall = space.recall(question);

        assertThat(ids(recall)).startsWith("fact0");
        assertThat(recall.nothingRelevant()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"''", "Ada"})
    void theEndOfALongMemoryIsFound(String speaker) {
        MemorySpace space = filled();
        String text = "The committee went over the same agenda. ".repeat(300) + "The spare key is under the flowerpot.";
        space.remember(memory("long", text).speaker(speaker).build());

        assertThat(top(space, 1, "Where is the spare key?")).containsExactly("long");
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "COSINE",
                "TERMS",
                "NEIGHBOURS",
                "SESSION",
                "TOPIC",
                "LINKS",
                "SPEAKER",
                "DATE",
                "SALIENCE",
                "RECENT_TURNS"
            })
    void eachSignalReportsItsShareAndCanBeSwitchedOff(Signal signal) {
        MemorySpace space = filled();
        Query.Builder query = Query.builder("Which guitar chord did Ada play on 2 January 2024?")
                .recentTurns(List.of("The concert was loud."));

        List<Hit> with = space.recall(query.build()).hits();
        List<Hit> without = space.recall(query.without(Set.of(signal)).build()).hits();

        assertThat(with).anySatisfy(hit -> assertThat(hit.signals()).containsKey(signal));
        assertThat(without)
                .hasSize(10)
                .allSatisfy(hit -> assertThat(hit.signals()).doesNotContainKey(signal));
        assertThat(with)
                .allSatisfy(hit -> assertThat(hit.signals().values().stream()
                                .mapToDouble(share -> share)
                                .sum())
                        .isCloseTo(hit.score(), within(1e-9)));
    }

    @Test
    void flatHybridLooksAtOneMemoryAlone() {
        Recall recall = filled().recall(Query.builder("Which guitar chord did Ada play?")
                .mode(Query.Mode.FLAT_HYBRID)
                .build());

        assertThat(recall.hits())
                .flatExtracting(hit -> hit.signals().keySet())
                .contains(Signal.COSINE, Signal.TERMS, Signal.SPEAKER, Signal.SALIENCE)
                .doesNotContain(Signal.NEIGHBOURS, Signal.SESSION, Signal.TOPIC, Signal.LINKS);
    }

    @Test
    void aMemoryThatTheFilterExcludesLendsNothing() {
        MemorySpace space = filled();
        talk(space, "x", 9, "Which breed is your puppy?", "Beagle.");

        List<Hit> hits = space.recall(Query.builder("puppy breed")
                        .filter(Filter.all().speaker("Ben").session("x"))
                        .build())
                .hits();

        assertThat(hits)
                .singleElement()
                .satisfies(hit -> assertThat(hit.signals()).doesNotContainKey(Signal.NEIGHBOURS));
    }

    @Test
    void aCommonWordIsReadOnlyInPartAndARareFilterStillFindsIt() {
        MemorySpace space = harness.space();
        space.rememberAll(IntStream.range(0, 3000)
                .mapToObj(i -> memory("m" + i, (i == 7 ? "Plain" : "Parcel") + " stamp" + i)
                        .session(i < 12 ? "early" : "s" + i / 20)
                        .build())
                .toList());

        Recall open = space.recall("parcel");
        Recall filtered = space.recall(
                Query.builder("parcel").filter(Filter.all().session("early")).build());

        assertThat(open.postings()).isLessThan(2500);
        assertThat(open.comparisons() + open.timeNodes()).isLessThan(3000);
        assertThat(ids(filtered)).hasSize(10).doesNotContain("m7");
    }
}
