package dev.larch.importers.reader;

import static dev.larch.importers.pass.FieldNames.first;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Memory;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads Discord's messages as DiscordChatExporter, Discord's API and its own data package write them. */
final class DiscordReader implements HistoryReader<JsonRecord> {
    /** Messages, replies and answers to commands, by name and by the API's number. */
    private static final Set<String> SPOKEN =
            Set.of("", "Default", "Reply", "ChatInputCommand", "ContextMenuCommand", "0", "19", "20", "23");

    private static final Pattern MENTION = Pattern.compile("<@!?(\\d{1,20})>|<a?(:\\w{1,64}:)\\d{1,20}>");
    private static final Pattern CHANNEL_FOLDER = Pattern.compile("[/\\\\]c?(\\d{1,20})[/\\\\]messages\\.json$");

    private final MemoryCollector collector;

    DiscordReader(MemoryCollector collector) {
        this.collector = collector;
    }

    @Override
    public boolean recognizes(JsonRecord record) {
        boolean inChannel = record.wrapper().path("channel").isObject()
                || record.wrapper().has("guild")
                || record.hasAny("channel_id")
                || record.json().path("author").has("discriminator");
        return Stream.of("ID", "Timestamp", "Contents").allMatch(record.json()::has)
                || (inChannel
                        && record.json().path("author").isObject()
                        && Stream.of("id", "timestamp", "content").allMatch(record.json()::has));
    }

    @Override
    public void read(JsonRecord record) {
        String type = record.json().path("type").isNumber()
                ? String.valueOf(JsonRecord.number(record.json(), "type"))
                : record.string("type");
        String text = record.string("content", "Contents");
        if (text.isEmpty() && record.json().path("author").path("isBot").asBoolean()) {
            text = record.json()
                    .path("embeds")
                    .valueStream()
                    .map(embed -> (first(embed, "title") + "\n" + first(embed, "description")).strip())
                    .collect(Collectors.joining("\n\n"));
        }
        if (!SPOKEN.contains(type)) {
            collector.skip(SkipReason.NOTICE);
        } else if (MemoryCollector.isBlank(text)) {
            boolean media = !record.string("Attachments").isEmpty()
                    || Stream.of("attachments", "embeds", "stickers")
                            .anyMatch(field -> !record.json().path(field).isEmpty());
            collector.skip(media ? SkipReason.MEDIA : SkipReason.NO_TEXT);
        } else {
            JsonNode channel = record.wrapper().path("channel");
            // The data package writes UTC without saying so.
            String time = record.string("timestamp", "Timestamp");
            Memory.Builder memory = Memory.builder()
                    .id(record.string("id", "ID"))
                    .text(plainText(text, record.json().path("mentions")))
                    .speaker(MemoryCollector.name(name(record.json().path("author"))))
                    .session(channel.has("id") ? first(channel, "id") : channel(record))
                    .time(collector.time(
                            record.hasAny("ID") && time.length() == "2024-03-08 13:56:00".length()
                                    ? time + "Z"
                                    : time));
            collector.addMessage("a Discord export", first(channel, "name"), memory, "");
        }
    }

    private String channel(JsonRecord record) {
        Matcher folder = CHANNEL_FOLDER.matcher(collector.file.name());
        return folder.find() ? folder.group(1) : record.string("channel_id");
    }

    private static String name(JsonNode person) {
        return DisplayText.cut(first(person, "nickname", "global_name", "name", "username"), 200);
    }

    private static String plainText(String text, JsonNode mentions) {
        Map<String, String> names = new HashMap<>();
        mentions.forEach(person -> names.put(first(person, "id"), "@" + name(person)));
        return MENTION.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(2) != null ? found.group(2) : names.getOrDefault(found.group(1), found.group())));
    }
}
