package dev.larch.internal.recall.question;

import java.util.List;

/** Small numbers in digits or English words, as patterns and as values. */
final class Numbers {
    private static final List<String> CARDINALS =
            List.of(("one two three four five six seven eight nine ten eleven twelve"
                            + " thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
                    .split(" "));
    private static final List<String> ORDINALS =
            List.of(("first second third fourth fifth sixth seventh eighth ninth tenth"
                            + " eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth")
                    .split(" "));
    private static final List<String> TENS = List.of("twent thirt fort fift sixt sevent eight ninet".split(" "));
    private static final String TEN = "(?:" + String.join("|", TENS) + ")";

    /** "12", "twenty-one", "a couple of". */
    static final String CARDINAL = "(?:\\d{1,4}|(?:" + TEN + "y[ -])?(?:" + String.join("|", CARDINALS) + ")\\b|" + TEN
            + "y|(?:a )?few|(?:a )?couple(?: of)?|several|an?)";
    /** "12th", "twenty-first". */
    static final String ORDINAL =
            "(?:\\d{1,4}(?:st|nd|rd|th)|(?:" + TEN + "y[ -])?(?:" + String.join("|", ORDINALS) + ")|" + TEN + "ieth)";

    private Numbers() {}

    /** The value of what one of the patterns matched. */
    static int value(String written) {
        if (Character.isDigit(written.charAt(0))) {
            return Integer.parseInt(written.replaceAll("\\D", ""));
        }
        int sum = 0;
        for (String word : written.split("[ -]", -1)) {
            sum += CARDINALS.indexOf(word) + ORDINALS.indexOf(word) + 2;
            sum += word.matches(TEN + "(?:y|ieth)") ? 10 * (TENS.indexOf(word.replaceFirst("(?:y|ieth)$", "")) + 2) : 0;
        }
        return sum > 0 ? sum : written.contains("couple") ? 2 : isVague(written) ? 3 : 1;
    }

    static boolean isVague(String written) {
        return written.endsWith("few") || written.equals("several");
    }
}
