package dev.larch.importers.input;

import dev.larch.importers.json.DisplayText;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The names under which files hold a memory's fields, the likeliest first. */
final class FieldNames {
    static final List<String> FIELDS = List.of("id", "text", "speaker", "time", "session");

    private static final Pattern NOT_A_LETTER = Pattern.compile("\\(.*\\)|[^\\p{L}\\p{N}]");
    private static final Map<String, List<String>> NAMES = Map.of(
            "id",
            words("id memoryid messageid msgid turnid diaid uuid"),
            "text",
            words("text content message body messagetext messagebody messagecontent msg utterance memory fact"
                    + " sentence note notes comment transcript pagecontent nachricht inhalt texte texto mensaje"
                    + " mensagem testo tekst"),
            "speaker",
            words("speaker speakername author authorname sender sendername from role username user who person name"
                    + " sprecher absender autor auteur"),
            "time",
            words("time timestamp datetime dateandtime createdat createtime created sentat sent date datesent ts when"
                    + " timestampms epoch epochms unixtime eventtime zeitstempel datum zeit uhrzeit fecha hora heure"),
            "session",
            words("session sessionid conversationid conversation chatid threadid thread dialogueid dialogid chat"
                    + " sitzung"));

    private FieldNames() {}

    private static List<String> words(String words) {
        return List.of(words.split(" ", -1));
    }

    /** A name without its letter case, spaces, punctuation and unit in brackets. */
    static String key(String name) {
        String plain = Normalizer.normalize(DisplayText.cut(name, 200), Normalizer.Form.NFKC);
        return NOT_A_LETTER.matcher(plain.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    static boolean isTime(String name) {
        return Objects.requireNonNull(NAMES.get("time")).contains(key(name));
    }

    /** The index among the names of each field that they hold. Those that the user has named are looked for first. */
    static Map<String, Integer> find(List<String> names, Map<String, String> given) {
        List<String> keys = new ArrayList<>(names.stream().map(FieldNames::key).toList());
        Map<String, Integer> found = new HashMap<>();
        given.forEach((field, name) -> claim(field, List.of(key(name)), keys, found));
        for (String field : FIELDS) {
            if (!given.containsKey(field)) {
                claim(field, Objects.requireNonNull(NAMES.get(field)), keys, found);
            }
        }
        return found;
    }

    private static void claim(String field, List<String> aliases, List<String> keys, Map<String, Integer> found) {
        for (String alias : aliases) {
            int index = alias.isEmpty() ? -1 : keys.indexOf(alias);
            if (index >= 0) {
                found.put(field, index);
                keys.set(index, "");
                return;
            }
        }
    }

    static void checkFields(Collection<String> fields) {
        for (String field : fields) {
            if (!FIELDS.contains(field)) {
                throw new IllegalArgumentException("--column names the field \"" + field + "\"; expected one of "
                        + String.join(", ", FIELDS) + ".");
            }
        }
    }
}
