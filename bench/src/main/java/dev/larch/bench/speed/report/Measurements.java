package dev.larch.bench.speed.report;

import dev.larch.bench.speed.engine.Capacity;
import dev.larch.bench.speed.engine.EngineResult;
import dev.larch.bench.speed.index.Contender;
import dev.larch.bench.speed.index.IndexResult;
import dev.larch.bench.speed.index.Questions;
import dev.larch.bench.speed.index.Upkeep;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that a run measured. A part that was left out is empty or null, and lists are by rising size.
 *
 * @param data {@code synthetic}, or the path of the texts
 * @param size the largest size
 */
public record Measurements(
        String data,
        int dimensions,
        int size,
        List<IndexResult> index,
        List<Upkeep> upkeep,
        @Nullable Questions questions,
        @Nullable EngineResult engine,
        @Nullable Capacity million,
        List<String> notes) {

    List<IndexResult> of(Contender contender) {
        return index.stream().filter(result -> result.contender() == contender).toList();
    }

    List<IndexResult> atLargest(Predicate<Contender> contenders) {
        return index.stream()
                .filter(result -> result.size() == size && contenders.test(result.contender()))
                .toList();
    }
}
