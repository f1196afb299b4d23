package dev.larch.internal.state;

import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One shared copy of each name that is in use. A name is gone with its last use. */
final class Names {
    private static final class Name {
        final String text;
        int uses;

        Name(String text) {
            this.text = text;
        }

        String use() {
            uses++;
            return text;
        }
    }

    private final Map<String, Name> pool = new Object2ObjectOpenHashMap<>(2);

    String add(String name) {
        return find(name).use();
    }

    private Name find(String name) {
        return pool.computeIfAbsent(name.isEmpty() ? "" : name, Name::new);
    }

    void remove(String name) {
        pool.computeIfPresent(name, (unused, known) -> --known.uses == 0 ? null : known);
    }

    /** Writes names as numbers, each with its spelling the first time. */
    static Consumer<String> writer(Out out) {
        Object2IntMap<String> numbers = new Object2IntOpenHashMap<>();
        return name -> {
            out.count(numbers.getOrDefault(name, numbers.size()));
            if (!numbers.containsKey(name)) {
                numbers.put(name, numbers.size());
                out.text(name);
            }
        };
    }

    /** Reads and adds what one {@link #writer} wrote. */
    Supplier<String> reader(In in) {
        List<Name> numbered = new ArrayList<>();
        return () -> {
            int number = in.count();
            if (number == numbered.size()) {
                numbered.add(find(in.text()));
            }
            return numbered.get(number).use();
        };
    }
}
