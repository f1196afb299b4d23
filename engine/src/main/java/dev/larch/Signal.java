package dev.larch;

/** One reason for a hit's score. */
public enum Signal {
    /** Its meaning is near the query's. */
    COSINE,
    /** It has the query's words, by BM25. */
    TERMS,
    /** The turns around it match. */
    NEIGHBOURS,
    /** Its session matches. */
    SESSION,
    /** Its parent in the topic tree matches. */
    TOPIC,
    /** It is linked to memories that match. */
    LINKS,
    /** The query names its speaker. */
    SPEAKER,
    /** The query names or implies its date, or asks when and it tells a time. */
    DATE,
    /** It matches the turns that came before the query. */
    RECENT_TURNS,
    /** It says something, unlike a greeting. */
    SALIENCE,
    /** It was said more than once. Without this signal, repeats are not grouped. */
    REPEATS,
    /** It outdates a memory that scored higher, or is outdated by one that scored lower. */
    CONFLICT,
    /** It had feedback on a similar query, or has signals that the space's feedback bears out. */
    FEEDBACK,
    /** It has not been used for a long time. */
    DECAY,
    /** The {@link Reranker} moved it. */
    RERANKER
}
