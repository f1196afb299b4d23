package dev.larch.internal.persistence;

import java.util.List;

/**
 * What a write decided to do.
 *
 * @param entries the changes, which become durable and visible together or not at all; may be empty
 * @param result what the write returns once they are durable
 */
public record WritePlan<T>(List<JournalEntry> entries, T result) {}
