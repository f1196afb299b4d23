package dev.larch.durability;

import dev.larch.Memory;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** An endless made-up conversation on a dozen topics. Each turn has a word of its own, to be searched for in files. */
final class Chat {
    private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");

    private Chat() {}

    static String id(int turn) {
        return "turn" + turn;
    }

    static String ownWord(int turn) {
        return "only" + turn + "x";
    }

    static Memory turn(int turn) {
        SplittableRandom random = new SplittableRandom(turn);
        int topic = random.nextInt(12);
        StringBuilder text = new StringBuilder("About topic" + topic);
        for (int i = 0; i < 8; i++) {
            text.append(" word").append(40 * topic + random.nextInt(40));
        }
        return Memory.builder()
                .id(id(turn))
                .text(text + " " + ownWord(turn) + ".")
                .speaker(turn % 2 == 0 ? "Ada" : "Ben")
                .session("day" + turn / 25)
                .time(START.plusSeconds(60L * turn))
                .build();
    }

    static List<Memory> turns(int from, int to) {
        return IntStream.range(from, to).mapToObj(Chat::turn).toList();
    }
}
