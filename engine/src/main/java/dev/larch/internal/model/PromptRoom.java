package dev.larch.internal.model;

import dev.larch.LanguageModel;
import dev.larch.internal.limit.Limits;
import java.util.ArrayList;
import java.util.List;

/**
 * The tokens that a prompt has for data. Some servers cut a longer prompt without a word. Larch does not have the
 * model's tokenizer, so it counts high: four Latin letters to a token, and a token for each digit and sign.
 */
public record PromptRoom(int tokens) {
    private static final int INSTRUCTIONS = 350;
    private static final int QUARTERS = 4;

    /** A quarter of the context is left to the reply and its reasoning. */
    public static PromptRoom of(LanguageModel model) {
        int context = requireContext(model.contextTokens());
        return new PromptRoom(context - context / 4 - INSTRUCTIONS);
    }

    public static int requireContext(int tokens) {
        return Limits.range("context's number of tokens", tokens, 1_000, 100_000_000);
    }

    /** One of so many equal shares. */
    public PromptRoom share(int shares) {
        return new PromptRoom(tokens / shares);
    }

    public boolean holds(String text) {
        return end(text, 0) == text.length();
    }

    /** The text, without its middle if it is too long. */
    public String fit(String text) {
        String fitted = text;
        for (int length = end(text, 0); !holds(fitted); length -= 1 + length / 10) {
            fitted = Fence.shorten(text, length);
        }
        return fitted;
    }

    /** The whole text in parts that fit, which end with a line or else a word if that wastes little. */
    List<String> parts(String text) {
        List<String> parts = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int end = end(text, start);
            if (end < text.length()) {
                int least = end - (end - start) / 4;
                int line = text.lastIndexOf('\n', end - 1);
                int word = text.lastIndexOf(' ', end - 1);
                end = line >= least ? line + 1 : word >= least ? word + 1 : end;
            }
            parts.add(text.substring(start, end));
            start = end;
        }
        return parts;
    }

    private int end(String text, int start) {
        long left = (long) tokens * QUARTERS;
        int end = start;
        while (end < text.length()) {
            int c = text.codePointAt(end);
            left -= quarters(c);
            if (left < 0) {
                break;
            }
            end += Character.charCount(c);
        }
        return end;
    }

    private static int quarters(int c) {
        if (c == '<' || c == '\uFF1C' || c == '\uFE64' || c > Character.MAX_VALUE) {
            return 3 * QUARTERS; // A fence spells its brackets out.
        }
        if (c < 0x80) {
            return c == ' ' || Character.isLetter(c) ? 1 : QUARTERS;
        }
        return c < 0x800 ? 3 : 5;
    }
}
