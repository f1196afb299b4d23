package dev.larch.importers.reader;

import static dev.larch.importers.pass.FieldNames.first;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Memory;
import dev.larch.importers.pass.FieldNames;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the lines of a Codex rollout. Its events repeat its items, so only the items count. */
final class CodexReader implements HistoryReader<JsonRecord> {
    private static final Set<String> LINES =
            Set.of("sessionmeta", "responseitem", "eventmsg", "turncontext", "compacted");

    /** The parts that the program sends in the user's name. */
    private static final Pattern INJECTED = Pattern.compile(
            "\\A\\s*+(?:# AGENTS\\.md instructions|</?(?:\\w{1,30}_(?:context|instructions)"
                    + "|permissions instructions|turn_aborted|user_shell_command|user_action|skill|subagent_notification|recommended_plugins|image)[ >])");

    /** An editor puts its open files above this line. */
    private static final String REQUEST = "## My request for Codex:";

    private final MemoryCollector collector;
    private String session = "";
    private String project = "";
    private String time = "";
    private boolean started;

    CodexReader(MemoryCollector collector) {
        this.collector = collector;
    }

    /** The first versions wrote a header, and then the items bare. */
    @Override
    public boolean recognizes(JsonRecord record) {
        return (LINES.contains(record.type()) && record.json().path("payload").isObject())
                || (started && record.hasAny("type", "record_type"))
                || (isOldHeader(record) && !FieldNames.hasText(record.json()));
    }

    private static boolean isOldHeader(JsonRecord record) {
        return Stream.of("id", "timestamp", "instructions").allMatch(record.json()::has);
    }

    @Override
    public void read(JsonRecord record) {
        started = true;
        JsonNode item = record.hasAny("payload") ? record.json().path("payload") : record.json();
        String line = record.hasAny("payload") ? record.type() : isOldHeader(record) ? "sessionmeta" : "responseitem";
        time = record.hasAny("timestamp") ? record.string("timestamp") : time;
        if (line.equals("sessionmeta")) {
            session = first(JsonRecord.heading(item), "id");
            project = first(JsonRecord.heading(item), "cwd");
        }
        String type = FieldNames.key(first(item, "type"));
        if (!line.equals("responseitem")
                || type.isEmpty()
                || type.equals("ghostsnapshot")
                || type.equals("compaction")) {
            collector.skip(SkipReason.BOOKKEEPING);
        } else if (type.equals("message")) {
            message(FieldNames.key(first(item, "role")), item.path("content"));
        } else {
            collector.skip(type.equals("reasoning") ? SkipReason.REASONING : SkipReason.TOOL);
        }
    }

    private void message(String role, JsonNode content) {
        List<String> parts = MessageContent.parts(content);
        String text = parts.stream()
                .map(part -> role.equals("user") ? part : ReplyText.withoutMarkers(ReplyText.withoutReasoning(part)))
                .filter(part -> !role.equals("user") || !INJECTED.matcher(part).lookingAt())
                .map(part -> part.stripLeading().startsWith("# ") && part.contains(REQUEST)
                        ? part.substring(part.indexOf(REQUEST) + REQUEST.length())
                                .strip()
                        : part)
                .collect(Collectors.joining("\n\n"));
        if (parts.isEmpty()) {
            collector.skip(MessageContent.silence(content));
        } else if (MemoryCollector.isBlank(text) || !(role.equals("user") || role.equals("assistant"))) {
            collector.skip(SkipReason.PROMPT);
        } else {
            Instant said = collector.time(time);
            Memory.Builder memory =
                    Memory.builder().text(text).speaker(role).session(session).time(said);
            memory.id(collector.ids.next("codex", session, String.valueOf(said), role, text));
            collector.addMessage(
                    "a Codex transcript", "", project.isEmpty() ? memory : memory.metadata("project", project), "");
        }
    }
}
