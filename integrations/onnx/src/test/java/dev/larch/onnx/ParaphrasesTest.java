package dev.larch.onnx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Hit;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.Query;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Whether wordings share a place depends on real cosines, so it is tested with the real model. */
class ParaphrasesTest {
    private static final Larch LARCH = Larch.inMemory();

    @AfterAll
    static void close() {
        LARCH.close();
    }

    private static MemorySpace space(String name, List<String> texts) {
        MemorySpace space = LARCH.space(name);
        Stream.of(
                        "I play the cello on Sundays.",
                        "My flat is on the third floor.",
                        "I grew up in Porto.",
                        "The meeting moved to Friday.",
                        "Our dog is called Rex.",
                        "I work at a bank.",
                        "I avoid spicy food.")
                .forEach(space::remember);
        texts.forEach(space::remember);
        return space;
    }

    @Test
    void twentyWordingsOfAFactLeaveMostPlacesToOthersAndStayTraceable() {
        List<String> wordings = List.of("""
                I live in Lisbon.|My home is in Lisbon.|I reside in Lisbon.|Lisbon is where I live.
                I am based in Lisbon.|I'm living in Lisbon.|My city is Lisbon.|Lisbon is my home.
                I call Lisbon home.|I'm a resident of Lisbon.|These days I live in Lisbon.|I have my home in Lisbon.
                Home for me is Lisbon.|I am settled in Lisbon.|The city I live in is Lisbon.
                I currently live in Lisbon.|My address is in Lisbon.|I stay in Lisbon.|I make my home in Lisbon.
                Lisbon is the city where I live.""".split("[|\n]"));

        List<Hit> hits = space("wordings", wordings).recall("Where do I live?").hits().stream()
                .filter(hit -> wordings.contains(hit.text()))
                .toList();

        assertThat(hits).hasSizeLessThanOrEqualTo(4);
        assertThat(hits.stream().mapToInt(hit -> 1 + hit.repeats().size()).sum())
                .isEqualTo(20);
    }

    @Test
    void factsOfOnePatternKeepAPlaceEach() {
        List<String> facts = Stream.of(
                        "work", "study", "swim", "teach", "shop", "run", "volunteer", "sing", "surf", "dance")
                .map(verb -> "I " + verb + " in Lisbon.")
                .toList();

        assertThat(space("pattern", facts)
                        .recall(Query.builder("What do I do in Lisbon?").k(15).build())
                        .hits())
                .extracting(Hit::text)
                .containsAll(facts);
    }
}
