package dev.larch.cli.render;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Conflict;
import dev.larch.Hit;
import dev.larch.Memory;
import dev.larch.Node;
import dev.larch.Note;
import dev.larch.Signal;
import dev.larch.Tree;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.ResultJson;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Memories, hits and conflicts as lines of text. */
public final class Plain {
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);
    private static final int LINE = 300;

    private Plain() {}

    /** One line with the id, the time, the speaker and the start of the text. */
    public static String memory(Memory memory, ZoneId zone) {
        return line(memory, DisplayText.cut(memory.text(), LINE), zone);
    }

    private static String line(Memory memory, String text, ZoneId zone) {
        String time = memory.hasTime() ? MINUTE.withZone(zone).format(memory.time()) : "(no time)";
        String attachment = memory.attachment().map(uri -> " <" + uri + ">").orElse("");
        return DisplayText.line(memory.id() + "  " + time + "  " + said(memory, text) + attachment);
    }

    public static String said(Memory memory, String text) {
        return (memory.speaker().isEmpty() ? "" : memory.speaker() + ": ") + (text.isEmpty() ? "(no text)" : text);
    }

    public static List<String> hit(int rank, Hit hit, boolean explain, boolean withSpace, ZoneId zone) {
        List<String> lines = new ArrayList<>();
        String lead = String.format(Locale.ROOT, "%2d. %5.2f  ", rank, hit.score());
        String space = withSpace ? DisplayText.line(hit.space()) + "  " : "";
        hit.memory()
                .ifPresent(memory -> lines.add(lead + space + line(memory, DisplayText.cut(hit.text(), LINE), zone)));
        hit.node().ifPresent(node -> lines.add(lead + space + node(node)));
        List<String> details = new ArrayList<>();
        if (hit.type() == Hit.Type.SUMMARY) {
            hit.text().lines().forEach(details::add);
        }
        hit.outdated()
                .ifPresent(conflict ->
                        details.add("possibly outdated by " + conflict.newer().id() + ": " + change(conflict)));
        listed("also said in", hit.repeats(), details);
        listed("changed prerequisites", hit.changedPrerequisites(), details);
        if (explain) {
            details.add("signals: " + signals(hit));
            for (Tree tree : Tree.values()) {
                if (!hit.path(tree).isEmpty()) {
                    details.add(EnumNames.of(tree) + " path: " + String.join(" > ", hit.path(tree)));
                }
            }
        }
        details.forEach(detail -> lines.add(" ".repeat(lead.length()) + DisplayText.line(detail)));
        return lines;
    }

    private static String signals(Hit hit) {
        return hit.signals().entrySet().stream()
                .sorted(Map.Entry.<Signal, Double>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .map(share -> String.format(Locale.ROOT, "%s %+.2f", EnumNames.of(share.getKey()), share.getValue()))
                .collect(Collectors.joining(", "));
    }

    static String node(Node node) {
        return DisplayText.line("%s  [%s, %s%s]"
                .formatted(
                        node.label(), node.id(), DisplayText.count(node.size(), "leaf"), node.stale() ? ", stale" : "")
                .strip());
    }

    public static String change(Conflict conflict) {
        return DisplayText.line("\"" + conflict.was() + "\" is now \"" + conflict.now() + "\"");
    }

    /** Everything about one memory, with its whole text. */
    public static List<String> note(Note note, ZoneId zone) {
        Memory memory = note.memory();
        List<String> fields = new ArrayList<>();
        ResultJson.brief(memory)
                .remove(List.of("text", "links", "version"))
                .properties()
                .forEach(field -> {
                    JsonNode value = field.getValue();
                    fields.add(field.getKey() + ": " + (value.isTextual() ? value.textValue() : Json.write(value)));
                });
        fields.add("version: " + memory.version());
        fields.add("status: " + EnumNames.of(note.status()));
        fields.add(String.format(Locale.ROOT, "strength: %.2f", note.strength()));
        listed("keywords", note.keywords(), fields);
        memory.links().forEach(link -> fields.add("link: " + link.type() + " " + link.target()));
        listed("changed prerequisites", note.changedPrerequisites(), fields);
        memory.feedback()
                .forEach(given -> fields.add("feedback: " + EnumNames.of(given.type()) + " for " + given.query()));
        memory.history()
                .forEach(old -> fields.add("version " + old.version() + ": "
                        + MINUTE.withZone(zone).format(old.time()) + "  "
                        + said(old, DisplayText.cut(old.text(), LINE))));
        note.conflicts()
                .forEach(conflict -> fields.add("conflict: " + conflict.older().id() + " and "
                        + conflict.newer().id() + ", " + change(conflict)));
        note.related().forEach(related -> fields.add("related: " + memory(related, zone)));
        return Stream.concat(Stream.of(memory.text(), ""), fields.stream().map(DisplayText::line))
                .toList();
    }

    private static void listed(String name, List<String> items, List<String> lines) {
        if (!items.isEmpty()) {
            lines.add(name + ": " + String.join(", ", items));
        }
    }
}
