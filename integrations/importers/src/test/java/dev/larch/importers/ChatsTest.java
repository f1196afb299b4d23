package dev.larch.importers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChatsTest extends ImportTest {
    private static final String CHATGPT = """
            [{"title": "Bees", "id": "c1", "create_time": 1709906100, "current_node": "e", "mapping": {
              "e": {"parent": "t", "message": {"id": "e", "author": {"role": "assistant"}, "create_time": null,
                    "content": {"content_type": "text", "parts": ["Smoke calms them【3†source】."]}}},
              "r": {"parent": null, "message": null},
              "old": {"parent": "r", "message": {"id": "old", "author": {"role": "user"}, "content": {"parts": ["Wasps?"]}}},
              "q": {"parent": "r", "message": {"id": "q", "author": {"role": "user"}, "create_time": 1709906160.5,
                    "content": {"parts": [{"content_type": "image_asset_pointer"}, "How do I calm bees?"]}}},
              "t": {"parent": "q", "message": {"id": "t", "author": {"role": "assistant"}, "recipient": "browser",
                    "content": {"parts": ["search(bees)"]}}}}}]
            """;

    private static List<String> turns(Path file) {
        return read(file).turns();
    }

    @Test
    void chatGptIsReadAlongTheBranchThatWasShown() {
        Path file = file("conversations.json", CHATGPT);

        assertThat(turns(file))
                .containsExactly(
                        "c1|2024-03-08T13:56:00.500Z|user|How do I calm bees?",
                        "c1|2024-03-08T13:56:00.500Z|assistant|Smoke calms them.");
        assertThat(read(file).remarks()).contains("ChatGPT", "1 record: on a branch", "1 record: a tool's");
    }

    @Test
    void aChatGptConversationThatLoopsIsRefused() {
        Path file = file("a.json", CHATGPT.replace("\"parent\": null", "\"parent\": \"e\""));

        assertThat(refused(file)).contains("line 1", "ancestors");
    }

    @Test
    void claudeIsReadWithoutItsReasoning() {
        assertThat(turns(file("claude.json", """
                [{"uuid": "c", "name": "", "chat_messages": [
                  {"uuid": "1", "sender": "human", "created_at": "2025-01-01T00:00:01Z", "text": "Hello"},
                  {"uuid": "2", "sender": "assistant", "created_at": "2025-01-01T00:00:02Z", "text": "Hmm. Hi",
                   "content": [{"type": "thinking", "thinking": "Hmm."}, {"type": "text", "text": "Hi"}]},
                  {"uuid": "3", "sender": "assistant", "text": "Hmm.", "content": [{"type": "thinking", "thinking": "Hmm."}]},
                  {"uuid": "4", "sender": "human", "text": "", "content": []}]}]
                """)))
                .containsExactly("c|2025-01-01T00:00:01Z|user|Hello", "c|2025-01-01T00:00:02Z|assistant|Hi");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[%s]", "{\"messages\": [%s]}", "{\"model\": \"m\", \"messages\": [\n%s]}\n"})
    void openAiMessagesAreReadWithoutPromptsAndTools(String frame) {
        String messages = """
                {"role": "system", "content": "Be brief."},
                {"role": "user", "content": [{"type": "text", "text": "Rain?"}, {"type": "image_url", "image_url": {}}]},
                {"role": "assistant", "content": null, "tool_calls": [{}]}, {"role": "tool", "content": "12 mm"},
                {"role": "assistant", "content": "Yes."}""";

        assertThat(turns(file("chat.json", frame.formatted(messages))))
                .containsExactly("chat||user|Rain?", "chat||assistant|Yes.");
    }

    @Test
    void eachConversationInAFileIsASessionAndKeepsItsOwnGreeting() {
        String hi = "[{\"from\": \"human\", \"value\": \"Hi\"}, {\"from\": \"human\", \"value\": \"Hi\"}]";
        Path file =
                file("a.jsonl", "{\"conversations\": " + hi + ", \"id\": \"x\"}\n{\"conversations\": " + hi + "}\n");

        assertThat(turns(file)).containsExactly("x||user|Hi", "x||user|Hi", "a#2||user|Hi", "a#2||user|Hi");
        assertThat(read(file).each("id")).doesNotHaveDuplicates();
    }

    @Test
    void locomoKeepsItsIdsUnlessTheyWouldCollide() {
        String sample = """
                {"sample_id": "%s", "qa": [], "conversation": {"speaker_a": "Ada",
                 "session_10": [{"speaker": "Ada", "dia_id": "D10:1", "text": "Look!", "blip_caption": "a hive"}],
                 "session_2_date_time": "1:56 pm on 8 May, 2023", "session_2": [{"speaker": "Bo", "dia_id": "D2:1", "text": "Hi"}]}}""";
        Path one = file("one.json", "[" + sample.formatted("a") + "]");
        Path two = file("two.json", "[" + sample.formatted("a") + "," + sample.formatted("b") + "]");

        assertThat(turns(one)).containsExactly("2|2023-05-08T13:56:00Z|Bo|Hi", "10||Ada|Look! a hive");
        assertThat(read(one).each("id")).containsExactly("D2:1", "D10:1");
        assertThat(read(two).each("id")).containsExactly("a/D2:1", "a/D10:1", "b/D2:1", "b/D10:1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s/03/2024, 13:56 - ",
                "3/%s/24, 1:56\u202fPM - ",
                "%s.03.24, 13:56 – ",
                "[%s/03/2024, 13:56:00] ",
                "\u200e[3/%s/24 1:56:00 p.\u00a0m.] ",
                "2024/3/%s 下午1:56 - ",
                "[13:56, %s/03/2024] "
            })
    void whatsAppIsReadFromAnyPhone(String stamp) {
        String early = stamp.replace("%s", "8");
        String late = stamp.replace("%s", "18");
        String chat = early + "Ada changed the subject to \"Plan: bees\"\n"
                + early + "Ada: Bring: smoke\n\nand gloves\n"
                + early + "Bo: <Media omitted>\n"
                + late + "Bo: \u200eimage omitted\n"
                + late + "~\u202fBo 🐝: Done <This message was edited>\n";

        assertThat(turns(file("chat.txt", chat)))
                .containsExactly(
                        "|2024-03-08T13:56:00Z|Ada|Bring: smoke\n\nand gloves", "|2024-03-18T13:56:00Z|Bo 🐝|Done");
    }

    @Test
    void aShortYearThatMayComeFirstIsNotGuessed() {
        Path file = file("chat.txt", "24/03/28, 13:56 - Ada: a\n24/04/02, 13:56 - Ada: b\n");

        assertThat(refused(file)).contains("--date-order");
        assertThat(read(file, new Importer().dateOrder("ymd")).each("time")).startsWith("2024-03-28T13:56:00Z");
    }

    @Test
    void aLongerExportUnderAnotherNameKeepsTheIdsOfTheShorter() {
        String ok = "18/03/2024, 13:56 - Ada: ok\n";
        List<String> before = read(file("chat.txt", ok + ok)).each("id");

        assertThat(before).doesNotHaveDuplicates();
        assertThat(read(file("chat (1).txt", "17/03/2024, 09:00 - Bo: earlier\n" + ok + ok + ok))
                        .each("id"))
                .containsSequence(before)
                .doesNotHaveDuplicates();
    }
}
