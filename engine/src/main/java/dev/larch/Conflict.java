package dev.larch;

/** Two memories that say nearly the same and differ in one short span, so that the older may be out of date. */
public interface Conflict {
    /** The earlier memory. */
    Memory older();

    /** The later memory. */
    Memory newer();

    /** The words of the older memory that changed; empty if the newer one only adds some. */
    String was();

    /** The words that the newer memory has in their place; empty if it only drops some. */
    String now();
}
