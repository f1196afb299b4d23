package dev.larch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Opens stores for a test, runs no background work unless it is awaited, and checks every space afterwards. */
public final class Harness implements AfterEachCallback {
    private static final String[] SUBJECTS = {
        "garden tomato basil compost seedling trellis", "guitar chord melody rehearsal amplifier concert",
        "marathon stride blister interval stadium medal", "telescope nebula comet orbit eclipse lens",
        "sourdough starter flour crust oven loaf", "harbour sail anchor tide rudder buoy"
    };

    public final Words words = new Words();
    public final Ticker clock = new Ticker();
    private final List<Larch> opened = new ArrayList<>();

    public Larch.Builder builder() {
        return Larch.builder().embedder(words).clock(clock).executor(work -> {});
    }

    public Larch open(Larch.Builder builder) {
        Larch larch = builder.inMemory();
        opened.add(larch);
        return larch;
    }

    public MemorySpace space(Larch.Builder builder) {
        return open(builder).space("ada");
    }

    public MemorySpace space() {
        return space(builder());
    }

    public static Memory.Builder memory(String id, String text) {
        return Memory.builder().id(id).text(text);
    }

    public static Instant day(int number) {
        return Instant.parse("2024-01-01T10:00:00Z").plus(Duration.ofDays(number - 1));
    }

    /** A dialogue with the ids t0, t1 and so on, in sessions of twenty turns on a day and a subject each. */
    public static List<Memory> dialogue(int turns) {
        Random random = new Random(turns);
        List<Memory> memories = new ArrayList<>();
        for (int i = 0; i < turns; i++) {
            String[] subject = SUBJECTS[i / 20 % SUBJECTS.length].split(" ", -1);
            Supplier<String> word = () -> subject[random.nextInt(subject.length)];
            String text = "Item%d was about the %s and the %s. We then compared each %s with a %s in detail%d."
                    .formatted(i, word.get(), word.get(), word.get(), word.get(), i);
            memories.add(memory("t" + i, text)
                    .speaker(i % 2 == 0 ? "Ada" : "Ben")
                    .session("s" + i / 20)
                    .time(day(1 + i / 20).plusSeconds(i))
                    .build());
        }
        return memories;
    }

    public static List<String> ids(Recall recall) {
        return recall.hits().stream().map(Hit::id).toList();
    }

    public static List<String> ids(Stream<Memory> memories) {
        return memories.map(Memory::id).toList();
    }

    /** Every node of both trees. */
    public static List<Node> nodes(MemorySpace space) {
        List<Node> nodes = new ArrayList<>();
        for (Tree tree : Tree.values()) {
            TreeView view = space.tree(tree);
            int next = nodes.size();
            nodes.add(view.root());
            for (; next < nodes.size(); next++) {
                nodes.addAll(view.children(nodes.get(next).id()));
            }
        }
        return nodes;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        for (Larch larch : opened) {
            try (larch) {
                larch.spaces()
                        .forEach(name -> assertThat(larch.space(name).check()).isEmpty());
            }
        }
    }
}
