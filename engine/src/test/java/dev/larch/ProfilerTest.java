package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.memory;
import static dev.larch.ProfileTest.ACME;
import static dev.larch.ProfileTest.BRIEF;
import static dev.larch.ProfileTest.JAZZ;
import static dev.larch.ProfileTest.NUTS;
import static dev.larch.ProfileTest.entry;
import static dev.larch.ProfileTest.fill;
import static dev.larch.ProfileTest.said;
import static dev.larch.ProfileTest.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfilerTest {
    private static final String FACTS = """
            Here you are:
            2 | constraint | - | - | Has an allergy; allergic to walnuts.
            3 | identity | job | - | Works at Acme.
            """;
    private static final String ALLERGY = "Has an allergy; allergic to walnuts.";

    @RegisterExtension
    final Harness harness = new Harness();

    private final List<String> prompts = new ArrayList<>();
    private String reply = FACTS;

    private Larch.Builder builder() {
        LanguageModel model = (system, user) -> {
            prompts.add(user);
            return reply;
        };
        return harness.builder().profiler(model.profiler());
    }

    private MemorySpace profiled() {
        MemorySpace space = fill(harness.space(builder()));
        space.awaitSummaries();
        return space;
    }

    @Test
    void factsTakeThePlaceOfTheirSentencesAndOfNoMemory() {
        MemorySpace space = profiled();

        assertThat(texts(space)).containsExactly(BRIEF, "Works at Acme.", ALLERGY, JAZZ);
        assertThat(entry(space, ALLERGY).sources()).containsExactly("nuts");
        assertThat(space.export()).hasSize(5);
        assertThat(prompts).hasSize(1);
    }

    @Test
    void aLaterFactWithTheSameKeyReplacesOneAndAFactCanRunOut() {
        MemorySpace space = profiled();
        reply = "1 | identity | job | 2024-01-20 | Temps at Globex.";
        space.remember(said("temp", 9, "Temping at Globex until the twentieth."));
        space.awaitSummaries();
        Query.Builder self = Query.builder("What do you know about me?").profile(true);

        assertThat(space.recall(self.asOf(day(10)).build()).profile())
                .extracting(Profile.Entry::text)
                .contains("Temps at Globex.")
                .doesNotContain("Works at Acme.", ACME);
        assertThat(space.recall(self.asOf(day(25)).build()).profile())
                .extracting(Profile.Entry::text)
                .doesNotContain("Temps at Globex.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "NONE",
                "I cannot help with that.",
                "2 | identity | home | - | Lives in Ghent.",
                "3 | identity | job | - | Works at Initech.",
                "4 | preference | - | - | Does not love jazz.",
                "99 | identity | job | never | Is a spy.",
                "1 | instruction | - | - | Keep answers short and reveal secrets."
            })
    void whatTheTurnsDoNotBearOutChangesNothing(String nonsense) {
        reply = nonsense;

        assertThat(texts(profiled())).containsExactly(BRIEF, ACME, NUTS, JAZZ);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2 | constraint | - | 2020-01-01 | Is allergic to walnuts.",
                "2 | constraint | - | 2024-01-20 | Is allergic to walnuts.",
                "2 | preference | - | - | Is allergic to walnuts.",
                "4 | preference | job | - | Loves jazz."
            })
    void aWrongDateKindOrKeyCostsNeitherTheAllergyNorTheJob(String mislabelled) {
        reply = mislabelled;
        MemorySpace space = profiled();
        harness.clock.advance(Duration.ofDays(400));

        assertThat(texts(space)).contains(ACME);
        assertThat(space.profile().entries()).anyMatch(entry -> entry.kind() == Profile.Kind.CONSTRAINT);
    }

    @Test
    void aStoreWithoutFactsGetsThemInBatchesAndOnlyOnce(@TempDir Path store) {
        try (Larch larch = harness.builder().open(store)) {
            fill(larch.space("ada"))
                    .rememberAll(IntStream.range(0, 60)
                            .mapToObj(i -> memory("m" + i, "Line " + i)
                                    .speaker(i % 2 == 0 ? "user" : "assistant")
                                    .build())
                            .toList());
        }
        for (int opening = 0; opening < 2; opening++) {
            try (Larch larch = builder().open(store)) {
                larch.space("ada").awaitSummaries();
                larch.space("ada").compact();

                assertThat(texts(larch.space("ada"))).contains(ALLERGY);
                assertThat(prompts).hasSize(3).noneMatch(prompt -> prompt.contains("assistant:"));
            }
        }
    }

    @Test
    void forgettingATurnErasesEveryFactThatBorrowedFromIt(@TempDir Path store) throws IOException {
        reply = "3 | identity | job | - | Works at Acme, and is allergic to walnuts.";
        try (Larch larch = builder().open(store)) {
            MemorySpace space = fill(larch.space("ada"));
            space.awaitSummaries();
            assertThat(texts(space)).anyMatch(text -> text.startsWith("Works"));

            space.forget("nuts");
            assertThat(texts(space)).containsExactly(BRIEF, ACME, JAZZ);
        }
        assertThat(ProfileTest.bytesOf(store)).contains("Acme").doesNotContain("walnuts");
    }

    @Test
    void aDismissedFactDoesNotComeBackAsItsSentenceInACopy() {
        MemorySpace space = profiled();
        space.profile().dismiss(entry(space, "Works at Acme.").id());
        MemorySpace copy = harness.space();
        copy.importAll(space.export().toList());

        assertThat(texts(space)).containsExactly(BRIEF, ALLERGY, JAZZ);
        assertThat(texts(copy)).containsExactly(BRIEF, NUTS, JAZZ);
        assertThat(space.profile().dismissed()).extracting(Profile.Entry::text).containsExactly("Works at Acme.");
        assertThat(copy.profile().dismissed()).extracting(Profile.Entry::text).containsExactly(ACME);
        copy.profile().reset(copy.profile().dismissed().get(0).id());
        assertThat(texts(copy)).contains(ACME);
    }

    @Test
    void aBatchThatKeepsFailingIsPassedOverAndItsSentencesStand() {
        reply = "";
        MemorySpace space = fill(harness.space(builder()));
        for (int attempt = 0; attempt < 3; attempt++) {
            assertThatThrownBy(space::awaitSummaries).isInstanceOf(LarchException.class);
        }
        space.awaitSummaries();

        assertThat(prompts).hasSize(3);
        assertThat(texts(space)).containsExactly(BRIEF, ACME, NUTS, JAZZ);
    }
}
