package dev.larch.importers;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Transcripts of assistants and coding agents, which hold much that nobody said. */
class AssistantsTest extends ImportTest {
    private Read chatGpt(String fields) {
        return read(file("conversations.json", """
                [{"id": "c", "current_node": "b", "mapping": {
                  "a": {"message": {"id": "a", "author": {"role": "user"}, "content": {"parts": ["Where?"]}}},
                  "b": {"parent": "a", "message": {"id": "b", "author": {"role": "assistant"}, %s}}}}]
                """.formatted(fields)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            See \ue200entity\ue202[\\"park\\",\\"Gerês\\",1]\ue201.\ue200cite\ue202turn1news2\ue201 | See Gerês.
            \ue200navlist\ue202More\ue202turn0news1\ue201\\nGo north.                            | Go north.
            \ue203Go north.\ue204 \ue206                                                        | Go north.
            \ue200url\ue202Maps\ue202https://example.org\ue201                                  | Maps (https://example.org)
            Go north.:contentReference[oaicite:3]{index=3}                                      | Go north.
            """)
    void chatGptsMarkersBecomeWhatItsPageShows(String written, String shown) {
        assertThat(chatGpt("\"content\": {\"parts\": [\"" + written + "\"]}").each("text"))
                .containsExactly("Where?", shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "content": {"content_type": "thoughts", "parts": ["Hm."]}                          | reasoning
            "content": {"content_type": "thoughts", "thoughts": [{"content": "Hm."}]}          | reasoning
            "content": {"content_type": "reasoning_recap", "content": "Thought for 4s"}        | reasoning
            "content": {"parts": ["Hm."]}, "channel": "analysis"                               | reasoning
            "content": {"parts": ["Hm."]}, "metadata": {"is_thinking_preamble_message": true}  | reasoning
            "content": {"content_type": "model_editable_context", "model_set_context": "x"}    | system prompt
            "content": {"content_type": "code", "text": "1 + 1"}                               | tool
            "content": {"content_type": "multimodal_text", "parts": [{"content_type": "image_asset_pointer"}]} | media
            """)
    void whatChatGptDidNotSayIsCountedWithItsCause(String fields, String cause) {
        Read read = chatGpt(fields);

        assertThat(read.each("text")).containsExactly("Where?");
        assertThat(read.remarks()).containsPattern("Skipped 1 record: .*" + cause);
    }

    @ParameterizedTest
    @CsvSource({"'',May;Then May", "'\"current_leaf_message_uuid\": \"2\",',April;Then April"})
    void claudeIsReadAlongTheBranchThatWasShown(String leaf, String shown) {
        Read read = read(file("conversations.json", """
                [{"uuid": "c", %s "chat_messages": [
                  {"uuid": "1", "parent_message_uuid": "0", "sender": "human", "text": "April", "created_at": "2025-01-01T00:00:01Z"},
                  {"uuid": "2", "parent_message_uuid": "1", "sender": "assistant", "text": "Then April", "created_at": "2025-01-01T00:00:02Z"},
                  {"uuid": "3", "parent_message_uuid": "0", "sender": "human", "text": "May", "created_at": "2025-01-01T00:00:04Z"},
                  {"uuid": "4", "parent_message_uuid": "3", "sender": "assistant", "text": "Then May", "created_at": "2025-01-01T00:00:03Z"}]}]
                """.formatted(leaf)));

        assertThat(String.join(";", read.each("text"))).isEqualTo(shown);
        assertThat(read.remarks()).contains("2 records: on a branch");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"content\": [{\"type\": \"text\", \"value\": \"Yes.\"}]",
                "\"content\": [{\"type\": \"text\", \"text\": {\"value\": \"Yes.\"}}]",
                "\"content\": [{\"type\": \"reasoning\", \"text\": \"Hm.\"}, {\"type\": \"text\", \"content\": \"Yes.\"}]",
                "\"parts\": [{\"text\": \"Hm.\", \"thought\": true}, {\"text\": \"Yes.\"}]",
                "\"content\": \"<think>\\nHm.\\n</think>\\n\\nYes.\""
            })
    void aMessagesWordsAreFoundInAnyKindOfPartAndItsReasoningIsNot(String content) {
        assertThat(read(file("a.json", "[{\"role\": \"assistant\", " + content + "}]"))
                        .each("text"))
                .containsExactly("Yes.");
    }

    @Test
    void claudeCodeGivesWhatWasTypedAndAnswered() {
        String entry =
                "{\"type\": \"%s\", \"uuid\": \"%s\", \"parentUuid\": \"%s\", \"sessionId\": \"s\", \"version\": \"2.1\","
                        + " \"timestamp\": \"2026-01-02T03:04:05Z\", \"message\": {\"role\": \"x\", \"content\": %s}%s}\n";
        String id = "0b6e2f1c-7a1d-4c55-9a51-3f0d8a7e6b21";
        file("p/" + id + "/tool-results/a.txt", "ls output");
        file(
                "p/" + id + ".jsonl",
                "{\"type\": \"summary\", \"summary\": \"Sheds\", \"leafUuid\": \"z\"}\n"
                        + entry.formatted("user", "a", "", "\"Caveat\"", ", \"isMeta\": true")
                        + entry.formatted(
                                "user",
                                "b",
                                "a",
                                "\"<command-name>/clear</command-name>\\n <command-args></command-args>\"",
                                "")
                        + entry.formatted("user", "c", "b", "\"Use tabs.\"", "")
                        + entry.formatted("assistant", "d", "c", "\"Tabs it is.\"", "")
                        + entry.formatted(
                                "user",
                                "e",
                                "b",
                                "[{\"type\": \"text\", \"text\": \"<system-reminder>x</system-reminder>\\nUse spaces.\"}]",
                                "")
                        + entry.formatted(
                                "assistant", "f", "e", "[{\"type\": \"thinking\", \"thinking\": \"Hm.\"}]", "")
                        + entry.formatted("assistant", "g", "f", "[{\"type\": \"tool_use\", \"input\": {}}]", "")
                        + entry.formatted("user", "h", "g", "[{\"type\": \"tool_result\", \"content\": \"ok\"}]", "")
                        + entry.formatted("user", "i", "g", "\"Find the file.\"", ", \"isSidechain\": true")
                        + entry.formatted(
                                "assistant", "j", "g", "[{\"type\": \"text\", \"text\": \"Spaces it is.\"}]", "")
                        + "{\"type\": \"system\", \"content\": \"Compacted\"}\n"
                        + entry.formatted("user", "k", "j", "\"So far…\"", ", \"isCompactSummary\": true"));

        Read read = read(home.resolve("p"));

        assertThat(read.turns())
                .containsExactly(
                        "s|2026-01-02T03:04:05Z|user|Use spaces.", "s|2026-01-02T03:04:05Z|assistant|Spaces it is.");
        assertThat(read.remarks())
                .contains(
                        "5 records: a coding agent's",
                        "2 records: on a branch",
                        "1 record: a model's reasoning",
                        "2 records: a tool's",
                        "1 record: a talk between",
                        "1 file");
    }

    @Test
    void codexGivesEachMessageOnce() {
        String line = "{\"timestamp\": \"2026-01-02T03:04:05Z\", \"type\": \"%s\", \"payload\": {%s}}\n";
        String message = line.formatted(
                "response_item",
                "\"type\": \"message\", \"role\": \"%s\", \"content\": [{\"type\": \"input_text\", \"text\": \"%s\"}]");

        Read read = read(file(
                "rollout.jsonl",
                line.formatted("session_meta", "\"id\": \"s\", \"cwd\": \"/shed\"")
                        + message.formatted("developer", "Be brief.")
                        + message.formatted("user", "# AGENTS.md instructions for /shed")
                        + message.formatted("user", "<environment_context>x</environment_context>")
                        + message.formatted(
                                "user", "# Context from my IDE setup:\\n\\n## My request for Codex:\\nUse tabs.")
                        + line.formatted("event_msg", "\"type\": \"user_message\", \"message\": \"Use tabs.\"")
                        + line.formatted("response_item", "\"type\": \"reasoning\", \"summary\": []")
                        + line.formatted("response_item", "\"type\": \"function_call\", \"name\": \"shell\"")
                        + message.formatted("assistant", "Done.")));

        assertThat(read.turns())
                .containsExactly("s|2026-01-02T03:04:05Z|user|Use tabs.", "s|2026-01-02T03:04:05Z|assistant|Done.");
        assertThat(read.remarks())
                .contains(
                        "3 records: a system prompt",
                        "1 record: a model's",
                        "1 record: a tool's",
                        "2 records: a coding");
    }

    @Test
    void mem0sFactsKeepTheirOwnersAndRelations() {
        Read read = read(file("all.json", """
                {"results": [{"id": "7f", "memory": "Grows leeks", "user_id": "mira", "created_at": "2024-09-03T10:00:00-07:00"}],
                 "relations": [{"source": "mira", "relationship": "lives_in", "target": "braga"}, {"odd": 1}]}
                """));

        assertThat(read.turns()).containsExactly("|2024-09-03T17:00:00Z|mira|Grows leeks", "|||mira lives in braga");
        assertThat(read.each("kind")).containsOnly("semantic");
        assertThat(read.remarks()).contains("1 record: without text", "1 memory names no time");
    }

    @Test
    void theMemoryServersGraphGivesAFactForEachObservationAndRelation() {
        assertThat(read(file("memory.jsonl", """
                {"type":"entity","name":"Mira","entityType":"person","observations":["Grows leeks","Rows"]}
                {"type":"entity","name":"Braga","entityType":"city","observations":[]}
                {"type":"relation","from":"Mira","to":"Braga","relationType":"lives_in"}""")).each("text"))
                .containsExactly("Mira: Grows leeks", "Mira: Rows", "Braga (city)", "Mira lives in Braga");
    }
}
