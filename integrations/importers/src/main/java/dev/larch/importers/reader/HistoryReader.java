package dev.larch.importers.reader;

/**
 * Reads what one product writes. A reader serves one file, and hands its memories to a {@link MemoryCollector}.
 *
 * @param <T> a JSON record, or for a product that writes no JSON, a file's text
 */
interface HistoryReader<T> {
    /** Tells by its shape, and never by a file's name alone, so that it is read however it was saved. */
    boolean recognizes(T input);

    /** Stores or counts all that it holds. An IllegalArgumentException says that it is malformed. */
    void read(T input);

    /** Called at the file's end. */
    default void finish() {}
}
