package dev.larch.importers;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A short history in each format, of any length: message {@code n} is the same in every one that has it. */
final class Samples {
    /** A file's name, and its text with the first so many messages. */
    record Sample(String name, IntFunction<String> text) {
        @Override
        public String toString() {
            return name;
        }
    }

    private Samples() {}

    static Stream<Sample> all() {
        return Stream.of(
                sample("mem0.json", "{\"results\": [\n%s\n]}", ",\n", """
                        {"id": "f$", "memory": "Café $", "hash": "h", "user_id": "zoë", "created_at": "2024-03-18T09:0$:00Z"}"""),
                sample("memory.json", "%s", "\n", """
                        {"type": "entity", "name": "Zoë", "entityType": "person", "observations": ["Café $"]}"""),
                sample("claude-code.jsonl", "%s\n", "\n", """
                        {"type": "user", "uuid": "u$", "sessionId": "s", "timestamp": "2024-03-18T09:0$:00Z", \
                        "message": {"role": "user", "content": "Café $"}}"""),
                sample("codex.jsonl", "%s\n", "\n", """
                        {"timestamp": "2024-03-18T09:0$:00Z", "type": "response_item", "payload": {"type": "message", \
                        "role": "user", "content": [{"type": "input_text", "text": "Café $"}]}}"""),
                sample("slack.json", "[\n%s\n]", ",\n", """
                        {"type": "message", "user": "U1", "text": "Café $", "ts": "171075330$.000100"}"""),
                sample("telegram.json", "{\"name\": \"Zoë\", \"id\": 77, \"messages\": [\n%s\n]}", ",\n", """
                        {"id": 1$, "type": "message", "date": "2024-03-18T10:0$:00", "date_unixtime": "171075330$", \
                        "from": "Zoë", "text": "Café $"}"""),
                sample(
                        "discord.json",
                        "{\"channel\": {\"id\": \"9\", \"name\": \"shed\"}, \"messages\": [\n%s\n]}",
                        ",\n",
                        """
                        {"id": "50$", "timestamp": "2024-03-18T09:0$:00+00:00", "content": "Café $", "author": {"name": "Zoë"}}"""),
                sample("messenger.json", "{\"messages\": [\n%s\n], \"title\": \"Shed\"}", ",\n", """
                        {"sender_name": "Otto", "timestamp_ms": 171075330$000, "content": "Caf\\u00c3\\u00a9 $"}"""),
                sample("talk.vtt", "WEBVTT\n\n%s\n", "\n\n", "00:0$.000 --> 00:0$.900\n<v Zoë>Café $"),
                sample("talk.srt", "%s\n", "\n\n", "$\n00:00:0$,000 --> 00:00:0$,900\nCafé $"),
                sample("whatsapp.txt", "%s\n", "\n", "18/03/2024, 09:0$ - Zoë: Café $"),
                sample(
                        "claude.json",
                        "[{\"uuid\": \"c\", \"name\": \"Shed\", \"chat_messages\": [\n%s\n]}]",
                        ",\n",
                        """
                        {"uuid": "m$", "sender": "human", "created_at": "2024-03-18T09:0$:00Z", "text": "Café $"}"""),
                sample("chatgpt.json", "[\n%s\n]", ",\n", """
                        {"id": "c$", "current_node": "a", "mapping": {"a": {"message": {"id": "a", "author": {"role": "user"}, \
                        "content": {"content_type": "text", "parts": ["Café $"]}}}}}"""),
                sample("records.json", "[\n%s\n]", ",\n", """
                        {"body": "Café $", "author": {"name": "Zoë"}, "metadata": {"created_at": "2024-03-18T09:0$:00Z"}}"""),
                sample("table.csv", "time,speaker,text\n%s\n", "\n", "2024-03-18 09:0$,Zoë,Café $"),
                sample("notes.md", "---\ntags: shed\n---\n%s\n", "\n\n", "Café $"));
    }

    private static Sample sample(String name, String frame, String separator, String message) {
        return new Sample(
                name,
                count -> frame.formatted(IntStream.range(0, count)
                        .mapToObj(n -> message.replace("$", String.valueOf(n)))
                        .collect(Collectors.joining(separator))));
    }
}
