package dev.larch.importers.reader;

import static dev.larch.importers.pass.FieldNames.first;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Memory;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads Telegram Desktop's {@code result.json}, of one chat or of a whole account. */
final class TelegramReader implements HistoryReader<JsonRecord> {
    /** The fields of an account's export whose {@code list} holds chats. */
    static final List<String> CHAT_LISTS = List.of("chats", "left_chats");

    private final MemoryCollector collector;

    TelegramReader(MemoryCollector collector) {
        this.collector = collector;
    }

    @Override
    public boolean recognizes(JsonRecord record) {
        return chats(record).findAny().isPresent()
                || (Set.of("message", "service", "unsupported").contains(record.type())
                        && JsonRecord.number(record.json(), "id") != 0
                        && (record.hasAny("date_unixtime", "text_entities", "from_id", "actor_id")
                                || record.type().equals("unsupported")
                                || (record.hasAny("date") && record.hasAny("from", "actor") && record.hasAny("text"))));
    }

    private static Stream<JsonNode> chats(JsonRecord record) {
        return CHAT_LISTS.stream()
                .flatMap(name -> record.json().path(name).path("list").valueStream());
    }

    @Override
    public void read(JsonRecord record) {
        if (record.hasAny("type")) {
            message(record);
        }
        long line = collector.line();
        chats(record).forEach(chat -> {
            JsonNode heading = JsonRecord.heading(chat);
            chat.path("messages")
                    .forEach(message -> collector.record(line, () -> message(new JsonRecord(message, heading))));
        });
    }

    private void message(JsonRecord message) {
        String text = text(message.json().path("text"));
        text = text.isEmpty() ? poll(message.json().path("poll")) : text;
        if (message.type().equals("service")) {
            collector.skip(SkipReason.NOTICE);
        } else if (MemoryCollector.isBlank(text)) {
            boolean media =
                    message.hasAny("photo", "file", "media_type", "location_information", "contact_information");
            collector.skip(media ? SkipReason.MEDIA : SkipReason.NO_TEXT);
        } else {
            long chatId = JsonRecord.number(message.wrapper(), "id");
            String chat = chatId != 0 ? String.valueOf(chatId) : first(message.wrapper(), "id", "name");
            // The date is in the exporting computer's zone, which only older exports leave unsaid.
            Memory.Builder memory = Memory.builder()
                    .text(text)
                    .speaker(MemoryCollector.name(message.string("from", "from_id")))
                    .session(chat)
                    .time(collector.time(message.string("date_unixtime", "date")));
            // Messages are numbered within a chat, and release 1.0 took that number for the id.
            String number = String.valueOf(JsonRecord.number(message.json(), "id"));
            memory.id(collector.ids.of(
                    "telegram", chat.isEmpty() ? message.string("date_unixtime", "date") : chat, number));
            String origin = message.string("forwarded_from");
            collector.addMessage(
                    "a Telegram export",
                    first(message.wrapper(), "name"),
                    origin.isEmpty() ? memory : memory.metadata("forwardedFrom", origin),
                    chat.isEmpty() ? "" : number);
        }
    }

    private static String poll(JsonNode poll) {
        return first(poll, "question")
                + poll.path("answers")
                        .valueStream()
                        .map(answer -> "\n- " + first(answer, "text"))
                        .collect(Collectors.joining());
    }

    /** Formatted text is a list of plain and typed runs. */
    private static String text(JsonNode text) {
        if (text.isArray()) {
            return text.valueStream().map(TelegramReader::text).collect(Collectors.joining());
        }
        String link = first(text, "href");
        return text.isObject() ? text(text.path("text")) + (link.isEmpty() ? "" : " (" + link + ")") : text.asText("");
    }
}
