package dev.larch.importers.reader;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.importers.pass.FieldNames;
import dev.larch.importers.pass.SkipReason;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words in a message's content, which is a string or a list of strings and typed parts. */
final class MessageContent {
    private static final Set<String> SPOKEN = Set.of(
            "",
            "text",
            "inputtext",
            "outputtext",
            "multimodaltext",
            "plaintext",
            "markdown",
            "message",
            "refusal",
            "audiotranscription",
            "voicenote");
    private static final List<String> WORDS = List.of("parts", "text", "value", "content", "body", "refusal");
    private static final Pattern REASONING = Pattern.compile("think|reason|thought");
    private static final Pattern TOOL = Pattern.compile("tool|function|call|search|code|execution|tether");

    private MessageContent() {}

    static String text(JsonNode content) {
        return String.join("\n\n", parts(content));
    }

    /** The parts that were said, without reasoning, tool traffic and media. One with its words in an unknown field is malformed. */
    static List<String> parts(JsonNode content) {
        if (content.isArray()) {
            return content.valueStream().flatMap(part -> parts(part).stream()).toList();
        }
        if (content.isObject() && SPOKEN.contains(type(content))) {
            if (type(content).endsWith("text")
                    && content.size() > 1
                    && WORDS.stream().noneMatch(content::has)) {
                throw new IllegalArgumentException("A text part has none of the fields " + WORDS + ".");
            }
            return WORDS.stream()
                    .filter(content::hasNonNull)
                    .findFirst()
                    .map(name -> parts(content.path(name)))
                    .orElse(List.of());
        }
        return content.isTextual() && !content.textValue().isBlank() ? List.of(content.textValue()) : List.of();
    }

    private static String type(JsonNode part) {
        return part.path("thought").asBoolean()
                ? "thought"
                : FieldNames.key(FieldNames.first(part, "type", "content_type"));
    }

    /** Why content has no words. */
    static String silence(JsonNode content) {
        Stream<JsonNode> parts = content.isArray() ? content.valueStream() : Stream.of(content);
        String reason = SkipReason.NO_TEXT;
        for (JsonNode part : parts.filter(JsonNode::isObject).toList()) {
            String type = type(part);
            if (TOOL.matcher(type).find()
                    || Stream.of("functionCall", "functionResponse", "toolUse", "toolResult")
                            .anyMatch(part::has)) {
                return SkipReason.TOOL;
            }
            if (REASONING.matcher(type).find()) {
                reason = SkipReason.REASONING;
            } else if (part.has("parts")) {
                reason = silence(part.path("parts"));
            } else if (WORDS.stream().noneMatch(part::has)) {
                reason = SkipReason.MEDIA;
            } else if (!SPOKEN.contains(type)) {
                reason = "a part of a type that is not speech";
            }
        }
        return reason;
    }

    /** A text without the elements of these names, which a program has put into it. One may be open to the end. */
    static String withoutElements(String text, Set<String> names) {
        StringBuilder rest = new StringBuilder();
        int from = 0;
        for (int open = text.indexOf('<'); open >= 0; open = text.indexOf('<', Math.max(from, open + 1))) {
            int at = open + 1;
            for (String name : names) {
                if (text.startsWith(name, at)
                        && text.startsWith(">", at + name.length())
                        && startsLine(text, from, open)) {
                    int close = text.indexOf("</" + name + ">", at);
                    rest.append(text, from, open);
                    from = close < 0 ? text.length() : close + name.length() + 3;
                }
            }
        }
        return from == 0
                ? text
                : rest.append(text, from, text.length()).toString().strip();
    }

    /** Inside a line, it is more likely that somebody is talking about the element. */
    private static boolean startsLine(String text, int from, int at) {
        int start = at;
        while (start > from && (text.charAt(start - 1) == ' ' || text.charAt(start - 1) == '\t')) {
            start--;
        }
        return start == from || text.charAt(start - 1) == '\n';
    }
}
