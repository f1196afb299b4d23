package dev.larch.examples;

import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import java.util.List;

/** An answer often shares nothing with its question. Flat search sees each turn alone; the tree sees the turn before. */
public final class FlatAgainstTree {
    private static final List<List<String>> SESSIONS = List.of(
            List.of(
                    "How was the weekend?",
                    "Quiet. I walked my neighbour's dog and read in the park.",
                    "Do you ever think about a pet of your own?",
                    "All the time. I have been looking at puppies in the shelter."),
            List.of(
                    "Did the landlord call back about the boiler?",
                    "Yes, someone is coming on Tuesday.",
                    "And what did you end up naming the puppy?",
                    "We went with Turnip, after a long argument over dinner.",
                    "Good choice. Is the choir still on for Friday?",
                    "It is, and we start on the Fauré."),
            List.of(
                    "My sister is naming her baby next week.",
                    "Has she got a list of names?",
                    "A long one. How is the new job?",
                    "Busy, but the people are kind."));

    private FlatAgainstTree() {}

    /** Takes no arguments. */
    public static void main(String[] args) {
        try (Larch larch = Larch.inMemory()) {
            MemorySpace space = larch.space("ada");
            for (int session = 0; session < SESSIONS.size(); session++) {
                List<String> turns = SESSIONS.get(session);
                for (int turn = 0; turn < turns.size(); turn++) {
                    space.remember(Memory.builder()
                            .session("call " + session)
                            .speaker(turn % 2 == 0 ? "Ben" : "Ada")
                            .text(turns.get(turn))
                            .build());
                }
            }

            for (Query.Mode mode : List.of(Query.Mode.FLAT, Query.Mode.TREE)) {
                System.out.println(mode);
                Query query = Query.builder("What did Ada name her puppy?")
                        .mode(mode)
                        .k(3)
                        .build();
                space.recall(query).hits().forEach(hit -> System.out.println("  " + hit.text()));
            }
        }
    }
}
