package dev.larch.internal.text;

/** A range of a text's characters; {@code end} is exclusive. */
public record Span(int start, int end) {
    public boolean overlaps(Span other) {
        return start < other.end && other.start < end;
    }

    /** The characters of the text in this range. */
    public String of(String text) {
        return text.substring(start, end);
    }
}
