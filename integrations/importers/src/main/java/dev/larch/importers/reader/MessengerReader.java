package dev.larch.importers.reader;

import static dev.larch.importers.pass.FieldNames.first;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.Memory;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/** Reads a thread of Messenger or Instagram, from Meta's download or from the export of encrypted chats. */
final class MessengerReader implements HistoryReader<JsonRecord> {
    /** Meta starts a new file after 10,000 messages. */
    private static final int MAX_HELD = 20_000;

    private static final Set<String> EVENTS = Set.of("Call", "Subscribe", "Unsubscribe");

    private final MemoryCollector collector;
    private final PlainRecordReader plain;
    private final Deque<Runnable> newestFirst = new ArrayDeque<>();

    MessengerReader(MemoryCollector collector, PlainRecordReader plain) {
        this.collector = collector;
        this.plain = plain;
    }

    @Override
    public boolean recognizes(JsonRecord record) {
        return (record.hasAny("sender_name") && record.hasAny("timestamp_ms"))
                || (record.hasAny("senderName")
                        && record.hasAny("timestamp")
                        && (record.hasAny("isUnsent") || record.wrapper().has("threadName")));
    }

    @Override
    public void read(JsonRecord record) {
        String text = repaired(record.string("content", "text"));
        String speaker = MemoryCollector.name(repaired(record.string("sender_name", "senderName")));
        if (record.isTrue("is_unsent", "isUnsent")) {
            collector.skip(SkipReason.DELETED);
        } else if (record.hasAny("call_duration", "missed")
                || EVENTS.contains(record.string("type"))
                || MessengerNotices.isOne(text, speaker, record.hasAny("share"))) {
            collector.skip(SkipReason.NOTICE);
        } else if (MemoryCollector.isBlank(text)) {
            boolean media =
                    record.hasAny("photos", "videos", "audio_files", "files", "gifs", "sticker", "share", "media");
            collector.skip(media ? SkipReason.MEDIA : SkipReason.NO_TEXT);
        } else {
            add(record, speaker, text);
        }
    }

    private void add(JsonRecord record, String speaker, String text) {
        Instant time = collector.time(record.string("timestamp_ms", "timestamp"));
        String title = DisplayText.cut(repaired(first(record.wrapper(), "title", "threadName")), 1000);
        String thread = first(record.wrapper(), "thread_path");
        // A message has no id. Its thread is no part of one, since a thread can be renamed or archived.
        Memory.Builder memory = Memory.builder()
                .id(collector.ids.next("messenger", String.valueOf(time), speaker, text))
                .text(text)
                .speaker(speaker)
                .session(thread.isEmpty() ? title : thread.substring(thread.lastIndexOf('/') + 1))
                .time(time);
        String formerId = plain.formerId(record.json());
        long line = collector.line();
        Runnable add = () -> collector.addMessage("a Messenger export", title, memory, formerId);
        if (record.hasAny("timestamp_ms")
                && !record.wrapper().isEmpty()
                && collector.options.columns().isEmpty()) {
            newestFirst.push(() -> collector.record(line, add));
        } else {
            add.run();
        }
        if (newestFirst.size() == MAX_HELD) {
            finish();
        }
    }

    @Override
    public void finish() {
        newestFirst.forEach(Runnable::run);
        newestFirst.clear();
    }

    /** Meta escapes each byte of UTF-8 as if it were a character. Text that is not such bytes is right as it is. */
    private static String repaired(String text) {
        try {
            return UTF_8.newDecoder()
                    .decode(ISO_8859_1.newEncoder().encode(CharBuffer.wrap(text)))
                    .toString();
        } catch (CharacterCodingException e) {
            return text;
        }
    }
}
