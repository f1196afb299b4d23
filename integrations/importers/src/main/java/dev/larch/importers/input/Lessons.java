package dev.larch.importers.input;

import java.time.ZoneOffset;
import java.util.Objects;

/** What the first reading of a file learns from the whole of it, for the second. */
final class Lessons {
    final Dates dates;

    /** Whether turns' own ids repeat between conversations, as LoCoMo's do, and so need a prefix. */
    boolean severalConversations;

    Lessons(ImportOptions options, boolean live) {
        this.dates = new Dates(options.dateOrder, Objects.requireNonNullElse(options.zone, ZoneOffset.UTC), live);
    }
}
