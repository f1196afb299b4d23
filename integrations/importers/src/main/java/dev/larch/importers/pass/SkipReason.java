package dev.larch.importers.pass;

/** Why a record is no memory, in the words that every reader uses for it. */
public final class SkipReason {
    public static final String NO_TEXT = "no text";
    public static final String MEDIA = "media or an attachment without words";
    public static final String NOTICE = "a notice that nobody wrote";
    public static final String DELETED = "deleted by its sender";
    public static final String PROMPT = "a system prompt";
    public static final String TOOL = "a tool's call or result";
    public static final String REASONING = "a model's reasoning";
    public static final String BRANCH = "on a branch that an edit left behind";
    public static final String BOOKKEEPING = "a coding agent's own bookkeeping";

    private SkipReason() {}
}
