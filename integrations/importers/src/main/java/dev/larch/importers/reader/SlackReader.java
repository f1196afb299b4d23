package dev.larch.importers.reader;

import static dev.larch.importers.pass.FieldNames.first;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Memory;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.pass.ContentIds;
import dev.larch.importers.pass.FieldNames;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads a Slack export: {@code users.json}, and a folder for each channel with a file for each day. */
final class SlackReader implements HistoryReader<JsonRecord> {
    private static final Pattern STAMP = Pattern.compile("\\d{9,11}\\.\\d{1,9}");
    private static final Pattern MEMBER = Pattern.compile("[UWB][A-Z0-9]{1,20}");
    private static final Pattern DAY_FILE =
            Pattern.compile("(?:^|[/\\\\])([^/\\\\]++)[/\\\\]\\d{4}-\\d\\d-\\d\\d\\.json$");
    private static final Pattern REFERENCE = Pattern.compile("<([@#!]?)([^<>|]++)(?:\\|([^<>]*+))?>");
    private static final Set<String> SPOKEN = Set.of(
            "", "bot_message", "me_message", "thread_broadcast", "reply_broadcast", "file_share", "file_comment");

    private final MemoryCollector collector;
    private final PlainRecordReader plain;
    private final Map<String, String> names;
    private final String channel;

    SlackReader(MemoryCollector collector, PlainRecordReader plain) {
        this.collector = collector;
        this.plain = plain;
        this.names = collector.findings.slackNames;
        this.channel = DAY_FILE.matcher(collector.file.name())
                .results()
                .map(day -> day.group(1))
                .findFirst()
                .orElse("");
    }

    @Override
    public boolean recognizes(JsonRecord record) {
        return isMember(record)
                || (record.type().equals("message")
                        && STAMP.matcher(record.string("ts")).matches());
    }

    private boolean isMember(JsonRecord record) {
        return (record.hasAny("team_id") || collector.file.stem().endsWith("users"))
                && MEMBER.matcher(record.string("id")).matches()
                && !FieldNames.hasText(record.json());
    }

    @Override
    public void read(JsonRecord record) {
        if (isMember(record)) {
            String name = first(record.json().path("profile"), "real_name", "display_name");
            names.put(
                    record.string("id"),
                    DisplayText.cut(name.isEmpty() ? record.string("real_name", "name", "id") : name, 200));
            collector.skip("a member's profile, which gives the speaker's name");
            return;
        }
        String subtype = record.string("subtype");
        String text = record.string("text");
        // An app's message may have all its words in blocks or attachments. Under a person's, they preview a link.
        if (text.isEmpty()) {
            text = blocks(record.json().path("blocks"), "\n");
        }
        if (text.isEmpty()) {
            text = record.json()
                    .path("attachments")
                    .valueStream()
                    .map(attachment -> first(attachment, "text", "fallback"))
                    .collect(Collectors.joining("\n"));
        }
        if (subtype.equals("message_deleted") || subtype.equals("tombstone")) {
            collector.skip(SkipReason.DELETED);
        } else if (!SPOKEN.contains(subtype)) {
            collector.skip(subtype.equals("message_changed") ? "the record of an edit" : SkipReason.NOTICE);
        } else if (MemoryCollector.isBlank(text)) {
            collector.skip(record.hasAny("files", "file", "attachments") ? SkipReason.MEDIA : SkipReason.NO_TEXT);
        } else {
            String user = record.string("user", "bot_id");
            Memory.Builder memory = Memory.builder()
                    .id(id(record.string("ts"), user))
                    .text(plainText(text))
                    .speaker(MemoryCollector.name(speaker(record, user)))
                    .session(channel.isEmpty() ? record.string("channel") : channel)
                    .time(collector.time(record.string("ts")));
            String thread = record.string("thread_ts");
            collector.addMessage(
                    "a Slack export",
                    "",
                    thread.isEmpty() ? memory : memory.metadata("thread", thread),
                    plain.formerId(record.json()));
        }
    }

    private static String blocks(JsonNode blocks, String separator) {
        return blocks.valueStream()
                .map(block -> block.has("elements")
                        ? blocks(block.path("elements"), first(block, "type").equals("rich_text_section") ? "" : "\n")
                        : first(block.path("text").isObject() ? block.path("text") : block, "text", "url"))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(separator));
    }

    /** A channel can be renamed, so it goes into an id only if another has a message of the same stamp and sender. */
    private String id(String stamp, String user) {
        String id = collector.ids.of("slack", stamp, user);
        return collector.ids.claim(id, channel.hashCode()) == ContentIds.Claim.FREE
                ? id
                : collector.ids.of(id, channel);
    }

    private String speaker(JsonRecord record, String user) {
        String own = first(record.json().path("user_profile"), "real_name", "display_name", "name");
        own = own.isEmpty() ? record.string("username") : own;
        own = own.isEmpty() ? first(record.json().path("bot_profile"), "name") : own;
        if (!own.isEmpty() && record.hasAny("user_profile")) {
            names.putIfAbsent(user, DisplayText.cut(own, 200));
        }
        return names.getOrDefault(user, own.isEmpty() ? user : own);
    }

    /** Mentions and links stand in angle brackets, and so the text's own are escaped. */
    private String plainText(String text) {
        String shown = REFERENCE.matcher(text).replaceAll(reference -> {
            String target = reference.group(2);
            String label = Objects.requireNonNullElse(reference.group(3), "");
            return Matcher.quoteReplacement(
                    switch (reference.group(1)) {
                        case "@" -> "@" + names.getOrDefault(target, label.isEmpty() ? target : label);
                        case "#" -> "#" + (label.isEmpty() ? target : label);
                        case "!" -> label.isEmpty() ? "@" + target : label;
                        default ->
                            label.isEmpty() ? target : target.endsWith(label) ? label : label + " (" + target + ")";
                    });
        });
        return shown.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    }
}
