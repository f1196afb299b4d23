package dev.larch.importers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What programs write into and around a message, in the formats that they share. */
class RepliesTest extends ImportTest {
    private Read said(String role, String text) {
        return read(file("chat.jsonl", "{\"role\": \"%s\", \"content\": %s}\n".formatted(role, new TextNode(text))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Beans, maybe.\n</think>\n\nSow peas.",
                "[THINK]Beans, maybe.[/THINK]Sow peas.",
                "<antThinking>Beans, maybe.</antThinking>\nSow peas.",
                "<|begin_of_thought|>Beans?<|end_of_thought|><|begin_of_solution|>Sow peas.<|end_of_solution|>",
                "<details type=\"reasoning\" done=\"true\">\n> Beans, maybe.\n</details>\nSow peas.",
                "Sow peas.\n<tool_call>\n{\"name\": \"calendar\"}\n</tool_call>",
                "Sow peas【4:0†source】.",
                "Sow peas&#8203;``【oaicite:0】``&#8203;.",
                "Sow peas. citeturn0search0turn0news12",
                "Sow peas. \ue200cite\ue202turn0"
            })
    void aReplyIsStoredAsItWasShownAndAUsersTextAsItWasTyped(String text) {
        assertThat(said("assistant", text).each("text")).containsExactly("Sow peas.");
        assertThat(said("user", text).each("text")).containsExactly(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"It ends with:\n```\n</think>\n```", "【重要】Sow peas.", "Write [THINK] there."})
    void aReplyAboutSuchMarksIsKept(String text) {
        assertThat(said("assistant", text).each("text")).containsExactly(text);
    }

    @Test
    void messagesAreFoundUnderAnyNameAndInLangChainsForm() {
        assertThat(read(file("a.json", """
                        {"contents": [{"role": "user", "parts": [{"text": "Peas?"}]},
                                      {"role": "model", "parts": [{"text": "Hm.", "thought": true}, {"text": "Yes."}]}]}
                        """)).turns()).containsExactly("a||user|Peas?", "a||assistant|Yes.");
        assertThat(read(file("b.json", """
                        [{"type": "system", "data": {"content": "Be brief.", "additional_kwargs": {}}},
                         {"type": "human", "data": {"content": "Peas?", "additional_kwargs": {}}},
                         {"type": "ai", "content": "Yes.", "additional_kwargs": {}, "tool_calls": []}]
                        """)).turns()).containsExactly("b||user|Peas?", "b||assistant|Yes.");
    }

    @Test
    void aTextPartIsNotLostBesideAnother() {
        assertThat(refused(file("a.jsonl", """
                        {"role": "user", "content": [{"type": "text", "text": "One"}, {"type": "text", "words": "Two"}]}
                        """))).contains("A text part");
    }

    @Test
    void aSpeakerAndATimeAreFoundTwoLevelsDown() {
        assertThat(read(file("a.jsonl", """
                        {"body": {"content": "One"}, "from": {"user": {"displayName": "Mira"}}, "createdDateTime": "2024-03-18T09:15:00Z"}
                        {"text": "Two", "creator": {"name": "Otto"}, "origin_server_ts": 1710753300000}
                        """)).turns())
                .containsExactly("|2024-03-18T09:15:00Z|Mira|One", "|2024-03-18T09:15:00Z|Otto|Two");
    }

    @Test
    void aSlackMessageMayHaveItsWordsInBlocks() {
        assertThat(read(file("a.json", """
                        [{"type": "message", "user": "U1", "ts": "1710753300.000100", "text": "", "blocks": [
                          {"type": "section", "text": {"type": "mrkdwn", "text": "Peas"}},
                          {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"text": "Sow "}, {"text": "them"}]}]}]}]
                        """)).each("text")).containsExactly("Peas\nSow them");
    }

    @Test
    void aCaptionLosesItsEntitiesArrowsAndSounds() {
        assertThat(read(file("a.vtt", """
                        WEBVTT

                        00:01.000 --> 00:02.000
                        &gt;&gt; Caf&eacute; at nine&hellip;

                        00:03.000 --> 00:04.000
                        (door slams)
                        """)).each("text")).containsExactly("Café at nine…");
    }
}
