package dev.larch.importers.input;

/** Why a record is no memory, in the words that every reader uses for it. */
final class SkipReason {
    static final String NO_TEXT = "no text";
    static final String MEDIA = "media or an attachment without words";
    static final String NOTICE = "a notice that nobody wrote";
    static final String DELETED = "deleted by its sender";
    static final String PROMPT = "a system prompt";
    static final String TOOL = "a tool's call or result";
    static final String REASONING = "a model's reasoning";
    static final String BRANCH = "on a branch that an edit left behind";
    static final String BOOKKEEPING = "a coding agent's own bookkeeping";

    private SkipReason() {}
}
