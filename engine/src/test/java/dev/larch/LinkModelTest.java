package dev.larch;

import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Links at random, and compares with lists that are searched from the start each time. */
class LinkModelTest {
    private static final int MEMORIES = 9;
    private static final List<String> TYPES = List.of(Link.DEPENDS_ON, Link.DEPENDS_ON, Link.REPLACES, "cites");

    private final Random random = new Random(1);
    private final Map<String, List<Link>> links = new HashMap<>();
    private final Map<String, Integer> versions = new HashMap<>();
    private int cycles;
    private int changes;

    @Test
    void linksCyclesAndChangedPrerequisitesAgreeWithTheModel(@TempDir Path store) {
        Larch.Builder builder = new Harness().builder().forceWrites(false);
        try (Larch larch = builder.open(store)) {
            MemorySpace space = larch.space("ada");
            for (int i = 0; i < MEMORIES; i++) {
                write(space, "m" + i);
            }
            for (int step = 0; step < 300; step++) {
                act(space, "m" + random.nextInt(MEMORIES), "m" + random.nextInt(MEMORIES));
                compare(space);
            }
            try (Larch replayed = builder.readOnly(true).open(store)) {
                compare(replayed.space("ada"));
            }
        }
        assertThat(List.of(cycles, changes)).allMatch(count -> count > 10);
    }

    private void act(MemorySpace space, String id, String target) {
        int choice = random.nextInt(20);
        if (choice == 0) {
            space.forget(id);
            versions.remove(id);
            links.remove(id);
            links.values().forEach(from -> from.removeIf(link -> link.target().equals(id)));
            write(space, id);
        } else if (choice < 4) {
            write(space, id);
        } else if (choice < 9 && !links.get(id).isEmpty()) {
            Link link = links.get(id).remove(random.nextInt(links.get(id).size()));
            space.unlink(id, link.type(), link.target());
        } else if (!id.equals(target)) {
            link(space, id, TYPES.get(random.nextInt(TYPES.size())), target);
        }
    }

    private void write(MemorySpace space, String id) {
        space.remember(memory(id, "Version " + versions.merge(id, 1, Integer::sum) + ".")
                .build());
        links.computeIfAbsent(id, unused -> new ArrayList<>())
                .replaceAll(link -> link.type().equals(Link.DEPENDS_ON) ? current(link.type(), link.target()) : link);
    }

    private void link(MemorySpace space, String id, String type, String target) {
        if (!type.equals("cites")
                && reached(target, type).anyMatch(link -> link.target().equals(id))) {
            assertThatThrownBy(() -> space.link(id, type, target)).hasMessageContaining("cycle");
            cycles++;
            return;
        }
        space.link(id, type, target);
        Link made = current(type, target);
        links.get(id)
                .replaceAll(link -> link.type().equals(type) && link.target().equals(target) ? made : link);
        if (!links.get(id).contains(made)) {
            links.get(id).add(made);
        }
    }

    private Link current(String type, String target) {
        return Link.of(type, target, versions.get(target));
    }

    private Stream<Link> reached(String id, String type) {
        return links.get(id).stream()
                .filter(link -> link.type().equals(type))
                .flatMap(link -> Stream.concat(Stream.of(link), reached(link.target(), type)));
    }

    private boolean isReplaced(String id) {
        return links.values().stream()
                .flatMap(List::stream)
                .anyMatch(link ->
                        link.type().equals(Link.REPLACES) && link.target().equals(id));
    }

    private void compare(MemorySpace space) {
        links.forEach((id, expected) -> {
            Note note = space.note(id);
            Set<String> changed = new HashSet<>();
            reached(id, Link.DEPENDS_ON)
                    .filter(link -> link.targetVersion() < versions.get(link.target()) || isReplaced(link.target()))
                    .forEach(link -> changed.add(link.target()));
            changes += changed.size() > 1 ? 1 : 0;

            assertThat(note.memory().links()).isEqualTo(expected);
            assertThat(note.status() == Note.Status.REPLACED).isEqualTo(isReplaced(id));
            assertThat(note.changedPrerequisites()).containsExactlyInAnyOrderElementsOf(changed);
            for (String step : note.changedPrerequisites()) {
                changed.remove(step);
                assertThat(reached(step, Link.DEPENDS_ON).noneMatch(link -> changed.contains(link.target())))
                        .as("a step comes after its own prerequisites")
                        .isTrue();
            }
        });
    }
}
