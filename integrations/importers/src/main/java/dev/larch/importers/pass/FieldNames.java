package dev.larch.importers.pass;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.time.DateReader;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names under which files hold a memory's fields, the likeliest first. */
public final class FieldNames {
    public static final List<String> FIELDS = List.of("id", "text", "speaker", "time", "session");

    private static final Pattern NOT_A_LETTER = Pattern.compile("\\(.{0,200}\\)|[^\\p{L}\\p{N}]");
    private static final Map<String, List<String>> NAMES = Map.of(
            "id",
            words("id memoryid messageid msgid turnid diaid uuid"),
            "text",
            words("text content message body messagetext messagebody messagecontent msg utterance memory fact"
                    + " sentence note notes comment transcript pagecontent nachricht inhalt texte texto mensaje"
                    + " mensagem testo tekst contents"),
            "speaker",
            words("speaker speakername author authorname sender sendername from role username user who person name"
                    + " sprecher absender autor auteur"),
            "time",
            words("time timestamp datetime dateandtime createdat createtime created sentat sent date datesent ts when"
                    + " timestampms epoch epochms unixtime eventtime zeitstempel datum zeit uhrzeit fecha hora heure"),
            "session",
            words("session sessionid conversationid conversation chatid threadid thread dialogueid dialogid chat"
                    + " sitzung"));

    /** Names of a time that serve only where none of the likelier ones is there. */
    private static final List<String> OTHER_TIMES =
            words("dateunixtime createddate creationdate createdon createdutc senttime sentdate postedat publishedat"
                    + " createddatetime sentdatetime originserverts updatedat");

    private static final List<String> NESTED_SPEAKERS = words("speaker author sender role username user");
    private static final List<String> OTHER_SPEAKERS = words("creator createdby postedby");
    private static final List<String> DETAILS = words("metadata meta message payload data properties attributes");

    private FieldNames() {}

    private static List<String> words(String words) {
        return List.of(words.split(" ", -1));
    }

    /** A name without its letter case, spaces, punctuation and unit in brackets. */
    public static String key(String name) {
        if (name.length() <= 200 && name.chars().allMatch(c -> (c >= 'a' && c <= 'z') || c == '_')) {
            return name.replace("_", "");
        }
        String plain = Normalizer.normalize(DisplayText.cut(name, 200), Normalizer.Form.NFKC);
        return NOT_A_LETTER.matcher(plain.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    public static boolean means(String field, String name) {
        return Objects.requireNonNull(NAMES.get(field)).contains(key(name));
    }

    /** Whether a field of this name says something about a record, and so is not its text. */
    public static boolean isLabel(String name) {
        return Set.of("type", "hash").contains(key(name))
                || name.endsWith("_id")
                || name.endsWith("Id")
                || FIELDS.stream().anyMatch(field -> !field.equals("text") && means(field, name));
    }

    public static boolean hasText(JsonNode record) {
        return record.propertyStream().anyMatch(field -> field.getValue().isTextual() && means("text", field.getKey()));
    }

    /** The first of these fields that holds a string or a number, or the empty string. */
    public static String first(JsonNode object, String... fields) {
        for (String field : fields) {
            JsonNode value = object.path(field);
            if ((value.isTextual() || value.isNumber()) && !value.asText().isBlank()) {
                return value.asText();
            }
        }
        return "";
    }

    /** A value as a string; of an object, the name of the person or the time that it stands for. */
    public static String label(JsonNode value) {
        if (value.isTextual() || value.isNumber()) {
            return value.asText();
        }
        String own = first(
                value,
                "display_name",
                "displayName",
                "real_name",
                "full_name",
                "fullName",
                "name",
                "nickname",
                "username",
                "login",
                "first_name",
                "role",
                "$date",
                "seconds",
                "_seconds");
        return own.isEmpty() && value.isObject() ? label(value.path(value.has("profile") ? "profile" : "user")) : own;
    }

    /** A speaker that is an object, or that stands among a record's details; or the empty string. */
    public static String nestedSpeaker(JsonNode record) {
        return Stream.of(
                        labels(record, Objects.requireNonNull(NAMES.get("speaker"))),
                        details(record, NESTED_SPEAKERS),
                        labels(record, OTHER_SPEAKERS))
                .flatMap(labels -> labels)
                .filter(name -> name.length() <= 200)
                .findFirst()
                .orElse("");
    }

    /** As {@link #nestedSpeaker}. It is only a guess that such a field is the time, so a doubtful one is left alone. */
    public static String nestedTime(JsonNode record) {
        List<String> times = Objects.requireNonNull(NAMES.get("time"));
        return Stream.of(
                        labels(record, times),
                        details(record, times),
                        labels(record, OTHER_TIMES),
                        details(record, OTHER_TIMES))
                .flatMap(labels -> labels)
                .filter(DateReader::isCertain)
                .findFirst()
                .orElse("");
    }

    private static Stream<String> details(JsonNode record, List<String> aliases) {
        return DETAILS.stream()
                .map(record::path)
                .filter(JsonNode::isObject)
                .flatMap(details -> labels(details, aliases));
    }

    private static Stream<String> labels(JsonNode object, List<String> aliases) {
        Map<String, JsonNode> values = new HashMap<>();
        object.forEachEntry((name, value) -> values.putIfAbsent(key(name), value));
        return aliases.stream()
                .map(values::get)
                .filter(Objects::nonNull)
                .map(FieldNames::label)
                .filter(label -> !label.isBlank());
    }

    /** The index among the names of each field that they hold. Those that the user has named are looked for first. */
    public static Map<String, Integer> find(List<String> names, Map<String, String> given) {
        List<String> keys = new ArrayList<>(names.stream().map(FieldNames::key).toList());
        Map<String, Integer> found = new HashMap<>();
        given.forEach((field, name) -> {
            int exact = name.isEmpty() ? -1 : names.indexOf(name);
            if (exact >= 0) {
                found.put(field, exact);
                keys.set(exact, "");
            } else {
                claim(field, List.of(key(name)), keys, found);
            }
        });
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

    public static void checkFields(Collection<String> fields) {
        for (String field : fields) {
            if (!FIELDS.contains(field)) {
                throw new IllegalArgumentException("--column names the field \"" + field + "\"; expected one of "
                        + String.join(", ", FIELDS) + ".");
            }
        }
    }
}
