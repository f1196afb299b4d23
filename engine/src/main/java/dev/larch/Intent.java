package dev.larch;

/** What kind of answer a question wants, and so the plan by which the tree mode recalls. */
public enum Intent {
    /** One thing: the best matches. */
    LOOKUP,
    /** What was said or done in a period or a session. With no subject, that span's overview. */
    PERIOD,
    /** A summary or an order of events: sentences that cover the subject, in time order. */
    OVERVIEW,
    /** All of a kind, or how many: the memories around the best matches in the topic tree. */
    LIST,
    /** Something that takes several facts, each of which names the subject of the next. */
    CHAIN,
    /** What is on in a period, by the time that memories speak of; with none named, in the next 30 days. */
    AGENDA
}
