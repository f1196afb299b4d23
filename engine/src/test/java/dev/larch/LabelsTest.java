package dev.larch;

import static dev.larch.Harness.dialogue;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LabelsTest {
    @RegisterExtension
    final Harness harness = new Harness();

    private Node session(String... turns) {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(40));
        for (int i = 0; i < turns.length; i++) {
            space.remember(Memory.builder()
                    .text(turns[i])
                    .speaker(i % 2 == 0 ? "Ada" : "Ben")
                    .session("chat")
                    .build());
        }
        TreeView tree = space.tree(Tree.TIME);
        return tree.children(tree.root().id()).stream()
                .filter(node -> tree.sources(node.id())
                        .allMatch(source -> source.session().equals("chat")))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aSummaryQuotesTheNewsAndItsLabelNamesThings() {
        Node node = session(
                "Hey Ben, great to hear from you! I bought a kayak in San Remo last week.",
                "Wow, a brand new kayak from a San Remo boatyard sounds really great! Will the kayak fit the garage?",
                "Thanks, really great! I store the kayak in my garage.",
                "Great, really great. Bye Ada!");

        assertThat(node.label()).isEqualTo("2025: Kayak");
        assertThat(node.summary()).contains("I bought a kayak").doesNotContain("Hey", "Wow", "Thanks", "Bye", "?");
    }

    @Test
    void greetingsAloneAreLabelledAsSmallTalk() {
        assertThat(session("Hey Ben!", "Hi Ada, good to see you.").label()).endsWith("Small talk");
    }
}
