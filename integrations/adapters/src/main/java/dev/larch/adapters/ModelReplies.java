package dev.larch.adapters;

import dev.larch.LanguageModel;
import dev.larch.LarchException;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the replies of the large providers' chat models. */
public final class ModelReplies {
    private static final Pattern OPENING_REASONING = Pattern.compile(
            "(?is)\\A\\s*<(?:think|thinking|thought|reasoning)>.*?(?:</(?:think|thinking|thought|reasoning)>\\s*|\\z)");
    private static final Pattern CUT_OFF =
            Pattern.compile("length|max_tokens|model_length|model_context_window_exceeded"
                    + "|content_filter|content_filtered|safety|recitation|refusal|abort|error");

    private ModelReplies() {}

    /** An agent's own reply without the reasoning that it opens with. A later mention of the tag is ordinary text. */
    public static String spoken(@Nullable String reply) {
        return OPENING_REASONING.matcher(Objects.toString(reply, "")).replaceFirst("");
    }

    /** What a {@link LanguageModel} returns for a reply, unless its finish reason says that it is not whole. */
    public static String whole(@Nullable String reply, @Nullable Object finishReason) {
        if (isCutOff(String.valueOf(finishReason))) {
            throw new LarchException(
                    LarchException.Reason.MODEL,
                    "The language model's reply was cut off by a token limit or a content filter; raise the limit on output or context.",
                    null);
        }
        return LanguageModel.clean(Objects.toString(reply, ""));
    }

    public static boolean isCutOff(String finishReason) {
        return CUT_OFF.matcher(finishReason.toLowerCase(Locale.ROOT)).matches();
    }
}
