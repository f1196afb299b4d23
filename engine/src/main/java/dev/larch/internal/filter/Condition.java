package dev.larch.internal.filter;

import dev.larch.Memory;
import dev.larch.internal.limit.JsonValues;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A test of memories, and the same again in two parts.
 *
 * @param clauses a memory that passes has one of the {@link FieldKeys} of each
 * @param rest what such a memory must also pass; null if it need not be read
 */
public record Condition(
        Predicate<Memory> whole,
        List<Set<Long>> clauses,
        @Nullable Predicate<Memory> rest) implements Predicate<Memory> {
    public static Condition of(Predicate<? super Memory> test) {
        return test instanceof Condition known ? known : new Condition(test::test, List.of(), test::test);
    }

    public static Condition kind(Memory.Kind kind) {
        return new Condition(memory -> memory.kind() == kind, List.of(Set.of(FieldKeys.kind(kind))), null);
    }

    public static Condition tag(String tag) {
        return new Condition(memory -> memory.tags().contains(tag), List.of(Set.of(FieldKeys.tag(tag))), null);
    }

    public static Condition metadata(String name, Object value) {
        Object wanted = JsonValues.copyOfValue(value);
        Predicate<Memory> test =
                memory -> JsonValues.same(wanted, memory.metadata().get(name));
        return wanted == null
                ? of(test)
                : new Condition(
                        test,
                        List.of(Set.of(FieldKeys.metadata(name, wanted))),
                        FieldKeys.identifies(wanted) ? null : test);
    }

    @Override
    public boolean test(Memory memory) {
        return whole.test(memory);
    }

    @Override
    public Condition and(Predicate<? super Memory> test) {
        Condition other = of(test);
        return new Condition(
                whole.and(other.whole),
                Stream.concat(clauses.stream(), other.clauses.stream()).toList(),
                rest == null ? other.rest : other.rest == null ? rest : rest.and(other.rest));
    }

    @Override
    public Condition or(Predicate<? super Memory> test) {
        Condition other = of(test);
        Predicate<Memory> either = whole.or(other.whole);
        if (clauses.size() != 1 || other.clauses.size() != 1) {
            return of(either);
        }
        Set<Long> keys = Stream.concat(clauses.get(0).stream(), other.clauses.get(0).stream())
                .collect(Collectors.toUnmodifiableSet());
        return new Condition(either, List.of(keys), rest == null && other.rest == null ? null : either);
    }
}
