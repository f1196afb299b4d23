package dev.larch.internal.text;

/** An index term, and the characters of the text that it came from; {@code end} is exclusive. */
public record Word(String term, int start, int end) {}
