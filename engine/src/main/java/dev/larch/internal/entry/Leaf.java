package dev.larch.internal.entry;

/**
 * One searchable piece of a memory.
 *
 * @param length the piece's number of characters; the pieces follow each other and make up the text
 * @param vector the piece's unit vector
 */
@SuppressWarnings("ArrayRecordComponent")
public record Leaf(int length, float[] vector) {}
