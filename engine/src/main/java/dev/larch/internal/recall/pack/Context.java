package dev.larch.internal.recall.pack;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What a recall hands on.
 *
 * @param text is put together when it is asked for, since many callers want only the hits
 * @param leftOut the ids of the findings that did not fit
 */
public record Context(List<Finding> hits, Supplier<String> text, List<String> leftOut) {
    static Context of(List<Finding> offered, List<Finding> kept, String text) {
        Set<String> keys = kept.stream().map(Finding::key).collect(Collectors.toSet());
        return new Context(
                kept,
                () -> text,
                offered.stream()
                        .filter(finding -> !keys.contains(finding.key()))
                        .map(Finding::id)
                        .toList());
    }
}
