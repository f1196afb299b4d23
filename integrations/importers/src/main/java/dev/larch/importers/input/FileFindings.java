package dev.larch.importers.input;

import dev.larch.importers.time.DateReader;
import java.time.ZoneOffset;
import java.util.Objects;

/** What the first reading of a file learns from the whole of it, for the second. */
final class FileFindings {
    final DateReader dates;

    /** Whether turns' own ids repeat between conversations, as LoCoMo's do, and so need a prefix. */
    boolean severalConversations;

    FileFindings(ImportOptions options, boolean live) {
        this.dates =
                new DateReader(options.dateOrder(), Objects.requireNonNullElse(options.zone(), ZoneOffset.UTC), live);
    }
}
