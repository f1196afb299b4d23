package dev.larch.internal.classify;

/** What a sentence does. It does one thing. */
public enum Act {
    /** A greeting, thanks or a passing remark. */
    CHAT,
    /** A question about the world, or an order for this once. */
    TASK,
    /** It hands over or reports somebody else's text. */
    QUOTATION,
    /** It asks for a suggestion. */
    ADVICE,
    /** It asks what holds now. */
    ASK_NOW,
    /** It asks what held or happened earlier. */
    ASK_PAST,
    /** It asks what is known of the speaker. */
    ASK_SELF,
    /** Something that happened once. */
    EVENT,
    /** Something that is arranged. */
    PLAN,
    /** Something that is hoped for, considered or supposed. */
    WISH,
    /** A plan is called off or moved. */
    CANCELLATION,
    /** A fact about the world, or somebody else's news. */
    FACT,
    IDENTITY,
    RELATION,
    PREFERENCE,
    CONSTRAINT,
    INSTRUCTION;

    /** Whether it says something lasting about its speaker, which belongs in a profile. */
    public boolean isPersonal() {
        return compareTo(IDENTITY) >= 0;
    }

    /** Whether it asks something of the listener, for this once. */
    public boolean asks() {
        return compareTo(TASK) >= 0 && compareTo(ASK_SELF) <= 0;
    }
}
