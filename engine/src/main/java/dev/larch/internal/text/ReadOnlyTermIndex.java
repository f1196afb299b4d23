package dev.larch.internal.text;

/** All that a reader may ask of a {@link TermIndex}. */
public interface ReadOnlyTermIndex {
    /** The number of leaves. */
    int size();

    /** The number of leaves whose text has a term. */
    int frequency(String term);

    /** BM25's inverse document frequency, which is always positive. */
    double idf(String term);

    /** The leaves whose text has a term. */
    Postings postings(String term);

    /** The leaves whose speaker has this term in their name. */
    Postings spokenBy(String term);

    /** The number of terms in a leaf, counted up to 255. */
    int length(int leaf);

    /** The number of different terms in a leaf that are not {@link Filler}, counted up to 255. */
    int substance(int leaf);

    /** Whether a leaf's text has a trait. */
    boolean has(int leaf, Trait trait);

    /** The mean of {@link #length}, and at least 1. */
    double meanLength();
}
