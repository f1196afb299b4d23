package dev.larch.adapters;

import java.util.List;
import java.util.function.Function;

/**
 * A framework's way of writing a turn's detail.
 *
 * @param name what the stored turns are marked with
 * @param toolResults the results in a tool's turn that are worth recalling, each after its tool's name
 */
public record MessageFormat(String name, Function<Turn, List<String>> toolResults) {}
