package dev.larch.internal.classify;

/** Whether a statement reports a change. */
public enum Phase {
    /** "I work at Acme." */
    STATE,
    /** "I start at Globex on Monday." */
    START,
    /** "I have left Acme." */
    END
}
