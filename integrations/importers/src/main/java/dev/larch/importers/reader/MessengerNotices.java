package dev.larch.importers.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** Tells the sentences that Meta wrote into a thread, in its user's language, from those of their supposed sender. */
final class MessengerNotices {
    private static final int LONGEST = 400;

    /** What follows the sender's name where Meta describes a shared post, in any language: a few plain words. */
    private static final Pattern DESCRIPTION = Pattern.compile("\\A(?: [\\p{L}\\p{M}\\d'’()-]{1,30}+){1,7}+[.。]\\z");

    private static final List<Pattern> WORDINGS = Uncheck.get(
                    () -> IOUtils.toString(MessengerNotices.class.getResource("messenger-notices.txt"), UTF_8))
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(MessengerNotices::pattern)
            .toList();

    private MessengerNotices() {}

    private static Pattern pattern(String wordings) {
        String alternatives =
                wordings.replace(" | ", "|").replace("EMOJI", "\\P{L}{1,16}").replace("…", ".{1,200}");
        return Pattern.compile("\\A(?:" + alternatives + ")[.。]?\\z", Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    static boolean isOne(String message, String sender, boolean shares) {
        if (message.length() > LONGEST) {
            return false;
        }
        String text = message.strip().replace('’', '\'');
        String rest = afterName(text, sender.replace('’', '\''));
        boolean named = rest.length() < text.length();
        if (named && shares && DESCRIPTION.matcher(rest).matches()) {
            return true;
        }
        String sentence = named ? "NAME" + rest : text;
        return WORDINGS.stream().map(wording -> wording.matcher(sentence)).anyMatch(Matcher::matches);
    }

    /** The text without as many words of the name as it starts with. */
    private static String afterName(String text, String name) {
        for (int end = name.length(); end > 0; end = name.lastIndexOf(' ', end - 1)) {
            if (text.startsWith(name.substring(0, end) + " ")) {
                return text.substring(end);
            }
        }
        return text;
    }
}
