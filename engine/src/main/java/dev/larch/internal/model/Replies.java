package dev.larch.internal.model;

import dev.larch.LanguageModel;
import dev.larch.LarchException;
import dev.larch.internal.limit.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the packaging off a model's reply, or refuses it. A reply may quote memories, so no message quotes one. */
public final class Replies {
    private static final String REASONING = "(?:think|thinking|thought|reasoning)";
    private static final Pattern REASONING_START = Pattern.compile("(?i)<" + REASONING + ">");
    private static final Pattern REASONING_END = Pattern.compile("(?i)</" + REASONING + ">");
    private static final String CODE_FENCE = "```";
    private static final Pattern CODE_START = Pattern.compile("`{3,}(?:[\\w+-]*[ \\t]*\\R)?");
    private static final Pattern LIST_MARK = Pattern.compile("^(?:[-*•]|\\d{1,2}[.)])\\s+");
    /** A longer reply that names a choice is mostly reciting the instructions. */
    private static final int LONGEST_CHOICE = 80;

    private Replies() {}

    /** The reply without reasoning or a code fence around it; never blank. */
    public static String clean(@Nullable String reply) {
        String text = withoutCodeFence(withoutReasoning(reply == null ? "" : reply));
        if (Limits.isBlank(text)) {
            throw unusable("was empty");
        }
        return text;
    }

    static LarchException unusable(String fault) {
        return new LarchException(LarchException.Reason.MODEL, "The language model's reply " + fault + ".", null);
    }

    static String ask(LanguageModel model, String system, String user) {
        return Fence.unescape(clean(model.reply(system, user)));
    }

    /** The choice that a reply starts with, or else the only one that a short reply names in capitals. */
    static <E extends Enum<E>> E choice(String reply, List<E> choices) {
        String words = " " + reply.replaceAll("[^\\p{L}]+", " ").strip() + " ";
        String start = words.toUpperCase(Locale.ROOT);
        List<E> named = choices.stream()
                .filter(choice -> start.startsWith(spaced(choice)))
                .toList();
        if (named.isEmpty() && reply.length() <= LONGEST_CHOICE) {
            named = choices.stream()
                    .filter(choice -> words.contains(spaced(choice)) && !start.contains(" NOT" + spaced(choice)))
                    .toList();
        }
        if (named.size() != 1) {
            throw unusable("did not choose one of " + choices);
        }
        return named.get(0);
    }

    /** The items of a list, without bullets, numbers, quotation marks or a heading; none if the reply is NONE. */
    static List<String> items(String reply, String separators) {
        return Arrays.stream(reply.split(separators))
                .map(item -> LIST_MARK.matcher(item.strip()).replaceFirst(""))
                .map(item -> item.replaceAll("^[\\[\"'`*\\s]{1,8}|[\\]\"'`*,\\s]{1,8}$", ""))
                .filter(item -> !Limits.isBlank(item) && !item.endsWith(":") && !item.matches("(?i)none\\.?"))
                .distinct()
                .toList();
    }

    private static String spaced(Enum<?> choice) {
        return " " + choice.name().replace('_', ' ') + " ";
    }

    /** Some chat templates open the reasoning themselves, so a reply may hold only the closing tag. */
    private static String withoutReasoning(String reply) {
        int start = 0;
        for (Matcher end = REASONING_END.matcher(reply); end.find(); ) {
            start = end.end();
        }
        String answer = reply.substring(start);
        if (REASONING_START.matcher(answer).find()) {
            throw unusable("stopped in the middle of its reasoning");
        }
        return answer.strip();
    }

    /** What stands outside the fence is chatter, such as "Here is the summary:". */
    private static String withoutCodeFence(String reply) {
        Matcher start = CODE_START.matcher(reply);
        if (!start.find()) {
            return reply;
        }
        int end = reply.indexOf(CODE_FENCE, start.end());
        if (end < 0) {
            throw unusable("stopped inside a code fence");
        }
        String before = reply.substring(0, start.start()).strip();
        boolean wrapped = before.isEmpty() || (before.endsWith(":") && before.length() < 80);
        return wrapped
                ? reply.substring(start.end(), end).strip()
                : start.replaceAll("").strip();
    }
}
