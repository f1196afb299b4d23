package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the owner of a space sees in its topic tree, and finds by asking for summaries. */
class TopicsTest {
    private static final List<List<String>> SUBJECTS = List.of(
            List.of("I took my dog Rufus to the vet for his %s.", "booster paw ears teeth itch limp check weight"),
            List.of("My boss at Acme gave our office a new %s.", "project client target budget rota desk intern role"),
            List.of("I cooked a dinner of lentil soup with %s.", "garlic onion cumin lemon ginger bread rice cheese"),
            List.of("Our hotel on the holiday in Crete had a %s.", "terrace pool view balcony shuttle porter spa bar"));

    @RegisterExtension
    final Harness harness = new Harness();

    /** Each session touches every subject once, between a greeting and a farewell. */
    private MemorySpace life(Larch.Builder builder) {
        List<Memory> turns = new ArrayList<>();
        for (int session = 0; session < 8; session++) {
            List<String> texts = new ArrayList<>(List.of("Hello!"));
            for (List<String> subject : SUBJECTS) {
                texts.add(subject.get(0).formatted(subject.get(1).split(" ", -1)[session]));
            }
            texts.add("Thanks, bye.");
            for (String text : texts) {
                turns.add(Memory.builder()
                        .text(text)
                        .speaker("user")
                        .session("s" + turns.size())
                        .time(day(1 + 9 * session).plusSeconds(turns.size()))
                        .build());
            }
        }
        MemorySpace space = harness.space(builder);
        space.rememberAll(turns);
        space.awaitSummaries();
        return space;
    }

    private static Node first(MemorySpace space, String question) {
        return space.recall(Query.builder(question).view(Query.View.SUMMARIES).build())
                .hits()
                .get(0)
                .node()
                .orElseThrow();
    }

    @Test
    void theFirstLevelIsTheSubjectsEachUnderItsAreaOfLifeAndSmallTalk() {
        TreeView topics = life(harness.builder()).tree(Tree.TOPIC);

        assertThat(topics.children(topics.root().id()))
                .extracting(topic -> topic.label().replaceFirst(": .+", ":") + " " + topic.size())
                .containsExactlyInAnyOrder("Small talk 16", "Pets: 8", "Work: 8", "Food: 8", "Travel: 8");
    }

    @Test
    void siblingsHaveDifferentLabelsInBothTrees() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(300));
        space.awaitSummaries();

        for (Node parent : nodes(space)) {
            assertThat(space.tree(parent.tree()).children(parent.id()).stream()
                            .filter(child -> child.memory().isEmpty())
                            .map(child -> child.label().toLowerCase(Locale.ROOT)))
                    .doesNotHaveDuplicates()
                    .doesNotContain("");
        }
    }

    @Test
    void aQuestionAboutASubjectFindsItsWholeNodeFirst() {
        MemorySpace space = life(harness.builder());

        Node node = first(space, "What has happened with my dog?");

        assertThat(node.label()).startsWith("Pets: ");
        assertThat(node.size()).isEqualTo(8);
    }

    @Test
    void aTopicIsFoundByAWordThatOnlyItsLabelHas() {
        assertThat(first(life(harness.builder()), "travel").label()).startsWith("Travel: ");
    }

    @Test
    void aModelsSummaryIsFoundByAWordThatNoMemoryHas() {
        MemorySpace space = harness.space(harness.builder()
                .summarizer(request -> (request.parts().stream()
                                        .allMatch(part -> part.matches(
                                                "(?s).*(comet|orbit|lens|nebula|eclipse|telescope|Stargazing).*"))
                                ? "Stargazing. "
                                : "Other matters. ")
                        + "And more. ".repeat(60)));
        space.rememberAll(dialogue(120));
        space.awaitSummaries();

        assertThat(first(space, "stargazing").summary()).startsWith("Stargazing.");
    }

    @Test
    void aQuestionAboutAMonthFindsThatMonthFirst() {
        assertThat(first(life(harness.builder()), "What happened in February 2024?")
                        .label())
                .startsWith("February 2024");
    }

    @Test
    @Tag("slow")
    void aWriteLeavesFewSummariesStaleHoweverLargeTheSpace() {
        MemorySpace space = harness.space();
        List<Memory> turns = dialogue(1_220);
        space.rememberAll(turns.subList(0, 1_200));
        space.awaitSummaries();
        int depths = space.tree(Tree.TOPIC).depth() + space.tree(Tree.TIME).depth();

        int stale = 0;
        for (Memory turn : turns.subList(1_200, 1_220)) {
            space.remember(turn);
            stale += space.stats().staleSummaries();
            space.awaitSummaries();
        }

        assertThat(stale).isBetween(20 * 2, 20 * (depths + 2));
    }
}
