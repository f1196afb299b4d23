package dev.larch.examples;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Summarizer;
import dev.larch.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Plugs in an embedder and a summarizer. Both are toys, to show the contracts. */
public final class CustomParts {
    private CustomParts() {}

    /** Counts runs of three letters, so that words are near when they are spelled alike. */
    record Trigrams(int dimensions) implements Embedder {
        @Override
        public String id() {
            return "trigrams-" + dimensions;
        }

        @Override
        public List<float[]> embed(List<String> texts) {
            return texts.stream().map(this::vector).toList();
        }

        private float[] vector(String text) {
            String padded = "  " + text.toLowerCase(Locale.ROOT) + " ";
            float[] vector = new float[dimensions];
            for (int i = 0; i + 3 <= padded.length(); i++) {
                vector[Math.floorMod(padded.substring(i, i + 3).hashCode(), dimensions)]++;
            }
            return vector;
        }
    }

    /** Takes no arguments. */
    public static void main(String[] args) {
        Summarizer counting = request -> request.memories() + " log entries.";

        try (Larch larch =
                Larch.builder().embedder(new Trigrams(256)).summarizer(counting).inMemory()) {
            MemorySpace log = larch.space("log");
            List<Memory> entries = new ArrayList<>();
            for (int day = 1; day <= 39; day++) {
                entries.add(Memory.builder()
                        .text("Day " + day + ": checked the hives, topped up the feeders and cleared the entrances.")
                        .build());
            }
            entries.add(Memory.builder().text("Ordered a new honey extractor.").build());
            log.rememberAll(entries);
            log.awaitSummaries();

            System.out.println(log.recall("extracter").hits().get(0).text());
            System.out.println(log.tree(Tree.TIME).root().summary());
        }
    }
}
