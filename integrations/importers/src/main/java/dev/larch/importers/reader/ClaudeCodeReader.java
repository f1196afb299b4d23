package dev.larch.importers.reader;

import static dev.larch.importers.pass.FieldNames.first;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Memory;
import dev.larch.importers.pass.FieldNames;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the entries of a Claude Code transcript, of which few are something that somebody said. */
final class ClaudeCodeReader implements HistoryReader<JsonRecord> {
    /** What the program writes into a message of the user's. */
    private static final Set<String> INJECTED = Set.of(
            ("system-reminder command-name command-message command-args local-command-stdout local-command-stderr"
                            + " local-command-caveat bash-input bash-stdout bash-stderr task-notification ide_opened_file"
                            + " ide_selection ide_diagnostics user-prompt-submit-hook")
                    .split(" ", -1));

    private final MemoryCollector collector;
    private final Set<String> abandoned = new HashSet<>();
    private boolean started;

    ClaudeCodeReader(MemoryCollector collector) {
        this.collector = collector;
    }

    @Override
    public boolean recognizes(JsonRecord record) {
        String type = record.type();
        boolean message = record.hasAny("uuid", "sessionId", "session_id")
                && record.json().path("message").has("role");
        boolean bookkeeping = record.hasAny("parentUuid", "leafUuid", "snapshot")
                || type.equals("queueoperation")
                || ((started || record.hasAny("sessionId")) && !FieldNames.hasText(record.json()));
        return !type.isEmpty()
                && !record.hasAny("text")
                && (message || bookkeeping || (started && type.equals("system")));
    }

    @Override
    public void read(JsonRecord record) {
        started = true;
        JsonNode message = record.json().path("message");
        JsonNode attachment = record.json().path("attachment");
        // What the user types while the agent works is recorded as an attachment.
        boolean queued = first(attachment, "type").equals("queued_command");
        String role = queued ? "user" : record.type();
        JsonNode content = queued ? attachment.path("prompt") : message.path("content");
        boolean byProgram = record.isTrue("isMeta", "isCompactSummary", "isApiErrorMessage")
                || first(message, "model").equals("<synthetic>")
                || MessageContent.text(content).equals("(no content)");
        String text = role.equals("user") ? typed(content) : MessageContent.text(content);
        if (isAbandoned(record, role.equals("user") && !queued && !byProgram && !text.isEmpty())) {
            collector.skip(SkipReason.BRANCH);
        } else if (byProgram || !(role.equals("user") || role.equals("assistant"))) {
            collector.skip(SkipReason.BOOKKEEPING);
        } else if (record.isTrue("isSidechain")) {
            collector.skip("a talk between agents");
        } else if (MemoryCollector.isBlank(text)) {
            collector.skip(
                    MessageContent.parts(content).isEmpty() ? MessageContent.silence(content) : SkipReason.BOOKKEEPING);
        } else {
            // A resumed session repeats its entries under another session's id.
            String uuid = record.string("uuid");
            Memory.Builder memory = Memory.builder()
                    .id(
                            uuid.isEmpty()
                                    ? collector.ids.next(record.string("timestamp"), role, text)
                                    : collector.ids.of("claude-code", uuid, text))
                    .text(text)
                    .speaker(role)
                    .session(record.string("sessionId", "session_id"))
                    .time(collector.time(record.string("timestamp")));
            String project = record.string("cwd");
            collector.addMessage(
                    "a Claude Code transcript",
                    "",
                    project.isEmpty() ? memory : memory.metadata("project", project),
                    "");
        }
    }

    /** Parallel tool calls fork the entries too, so only a second prompt after the same entry shows an edit. */
    private boolean isAbandoned(JsonRecord record, boolean prompt) {
        String uuid = record.string("uuid");
        String parent = record.string("parentUuid");
        boolean edited = false;
        if (prompt && !parent.isEmpty() && !record.isTrue("isSidechain")) {
            edited = collector.findings.isEditedAway(collector.file.name() + "/" + parent, uuid);
        }
        boolean left = !uuid.isEmpty() && (edited || abandoned.contains(parent));
        if (left) {
            abandoned.add(uuid);
        }
        return left;
    }

    /** A slash command counts as typed if it has arguments. */
    private static String typed(JsonNode content) {
        return MessageContent.parts(content).stream()
                .filter(part -> !part.startsWith("[Request interrupted by user"))
                .map(part -> {
                    String arguments = part.startsWith("<command-") ? element(part, "command-args") : "";
                    return arguments.isEmpty()
                            ? MessageContent.withoutElements(part, INJECTED)
                            : element(part, "command-name") + " " + arguments;
                })
                .filter(part -> !part.isBlank())
                .collect(Collectors.joining("\n\n"));
    }

    private static String element(String text, String name) {
        int open = text.indexOf("<" + name + ">");
        int close = text.indexOf("</" + name + ">", open);
        return open < 0 || close < 0
                ? ""
                : text.substring(open + name.length() + 2, close).strip();
    }
}
