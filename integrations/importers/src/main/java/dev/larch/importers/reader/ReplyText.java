package dev.larch.importers.reader;

import dev.larch.importers.json.Json;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A model's reply as its user saw it: without the reasoning, tool calls and markers that stand in its text. */
final class ReplyText {
    private static final Set<String> UNSHOWN = Set.of(
            "think",
            "thinking",
            "reasoning",
            "thought",
            "antThinking",
            "tool_call",
            "function_calls",
            "oai-mem-citation");

    /** Other ways to open and close reasoning, which are spelled as {@code think} before it is taken out. */
    private static final Pattern OPENING = Pattern.compile("<\\|begin_of_thought\\|>|\\[THINK]|◁think▷");

    private static final Pattern CLOSING = Pattern.compile("<\\|end_of_thought\\|>|\\[/THINK]|◁/think▷");

    /** Where a chat template has opened the reasoning, a reply holds only its end. */
    private static final Pattern LONE_END = Pattern.compile("(?m)^</think>$");

    /** Open WebUI folds reasoning and tool calls away so. */
    private static final Pattern FOLD =
            Pattern.compile("\\A\\s*+(?:<details type=\"(?:reasoning|tool_calls)\"(?s:.*?)</details>\\s*+){1,50}+");

    private static final Pattern CITATION =
            Pattern.compile("【[^【】†]{1,300}+†[^【】]{0,200}+】|\ue200(?:file)?cite[^\ue200\ue201]{0,400}+\ue201");

    /** What ChatGPT's page replaces with a link, a name or a widget: a kind and its arguments, in private characters. */
    private static final Pattern MARKER = Pattern.compile(String.join(
            "|",
            "\ue200([^\ue200\ue201]*+)\ue201",
            "\ue200[^\ue200\ue201\\s]{0,200}+\\z",
            "[\ue203-\ue206]",
            "\u200b?:?contentReference\\[oaicite:\\d{1,9}]\\{index=\\d{1,9}}",
            "(?:&#8203;|\u200b)?`{0,2}【oaicite:\\d{1,9}】`{0,2}(?:&#8203;|\u200b)?",
            "(?:file)?cite(?:turn\\d{1,4}[a-z]{1,12}\\d{1,4}){1,50}",
            "<\\|(?:begin|end)_of_solution\\|>",
            "</?antArtifact(?: [^<>]{0,500}+)?>"));

    private ReplyText() {}

    static String withoutReasoning(String reply) {
        String text =
                CLOSING.matcher(OPENING.matcher(reply).replaceAll("<think>")).replaceAll("</think>");
        String shown = MessageContent.withoutElements(FOLD.matcher(text).replaceFirst(""), UNSHOWN);
        Matcher end = LONE_END.matcher(shown);
        if (end.find()
                && !shown.contains("<think>")
                && !shown.substring(0, end.start()).contains("```")) {
            return shown.substring(end.end()).strip();
        }
        return shown.equals(text) ? reply : shown;
    }

    static String withoutMarkers(String text) {
        String uncited = CITATION.matcher(text).replaceAll("");
        String plain = MARKER.matcher(uncited).replaceAll(marker -> Matcher.quoteReplacement(shown(marker.group(1))));
        return plain.length() == uncited.length() ? uncited : plain.strip();
    }

    /** The words that the page shows for a marker. */
    private static String shown(@Nullable String marker) {
        String[] parts = Objects.requireNonNullElse(marker, "").split("\ue202", 4);
        if (parts.length < 2) {
            return "";
        }
        return switch (parts[0]) {
            case "entity", "product_entity" -> entity(parts[1]);
            case "url", "link", "link_title", "video" ->
                parts.length > 2 && parts[2].startsWith("http") ? parts[1] + " (" + parts[2] + ")" : parts[1];
            default -> "";
        };
    }

    /** An entity is a list of its kind, its name and more; or its name alone. */
    private static String entity(String argument) {
        try {
            return Json.parse(argument).path(1).asText();
        } catch (IllegalArgumentException e) {
            return argument;
        }
    }
}
