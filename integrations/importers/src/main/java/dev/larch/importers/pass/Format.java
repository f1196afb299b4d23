package dev.larch.importers.pass;

/** How a file's text is laid out. Which product wrote a JSON record is told record by record. */
public enum Format {
    /** One JSON value on each line. */
    JSONL,
    /** JSON values that span lines. */
    JSON,
    /** A table with any common separator. */
    CSV,
    WHATSAPP,
    /** WebVTT or SubRip. */
    SUBTITLES,
    MARKDOWN,
    /** Plain text in paragraphs. */
    TEXT,
    /** Plain text with one memory on each line. */
    LINES
}
