package dev.larch.importers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exports of talk between people. */
class MessengersTest extends ImportTest {
    @Test
    void slackGetsItsSpeakersFromTheListOfMembers() {
        file("w/channels.json", "[{\"id\": \"C1\", \"name\": \"shed\"}]");
        file(
                "w/users.json",
                "[{\"id\": \"U1\", \"name\": \"mira\", \"profile\": {\"real_name\": \"Mira Sol\"}}, {\"id\": \"U2\", \"name\": \"otto\"}]");
        file("w/shed/2024-03-18.json", """
                [{"type": "message", "subtype": "channel_join", "user": "U1", "text": "<@U1> has joined", "ts": "1710753200.000100"},
                 {"type": "message", "user": "U1", "ts": "1710753300.000000",
                  "text": "<@U2> nuts &amp; bolts &lt;3 in <#C1|shed>, <https://example.org|here>"},
                 {"type": "message", "user": "U2", "text": "", "files": [{}], "ts": "1710753301.000000"}]
                """);

        Read read = read(home.resolve("w"));

        assertThat(read.turns())
                .containsExactly(
                        "shed|2024-03-18T09:15:00Z|Mira Sol|@otto nuts & bolts <3 in #shed, here (https://example.org)");
        assertThat(read.remarks())
                .contains("1 record: a notice", "1 record: media", "2 records: a member's", "channels.json");
    }

    @Test
    void twoSlackChannelsMayHaveTheSameStamp() {
        String day = "[{\"type\": \"message\", \"user\": \"U1\", \"text\": \"Hi\", \"ts\": \"1710753300.000100\"}]";
        file("w/shed/2024-03-18.json", day);
        file("w/barn/2024-03-18.json", day);

        assertThat(read(home.resolve("w")).each("id")).hasSize(2).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s",
                "{\"about\": \"x\", \"chats\": {\"about\": \"y\", \"list\": [%s]}, \"left_chats\": {\"list\": []}}"
            })
    void telegramIsReadForOneChatOrAWholeAccount(String frame) {
        String export = frame.formatted("""
                {"name": "Shed", "type": "private_group", "id": 77, "messages": [
                 {"id": 1, "type": "service", "date": "2024-03-18T10:14:00", "actor": "Mira", "action": "create_group", "text": ""},
                 {"id": 2, "type": "message", "date": "2024-03-18T10:15:00", "date_unixtime": "1710753300", "from": "Mira",
                  "text": ["Buy ", {"type": "bold", "text": "two"}, " ", {"type": "text_link", "text": "saws", "href": "https://example.org"}]},
                 {"id": 3, "type": "message", "date": "2024-03-18T10:16:00", "from": "Otto", "photo": "a.jpg", "text": ""}]}""");

        for (String saved : List.of(export, export.replace("\n", "") + "\n")) {
            Read read = read(file("result.json", saved));

            assertThat(read.turns()).containsExactly("77|2024-03-18T09:15:00Z|Mira|Buy two saws (https://example.org)");
            assertThat(read.remarks()).contains("1 record: a notice", "1 record: media");
        }
    }

    @Test
    void discordIsReadFromAnExporterAndFromItsOwnPackage() {
        Path exported = file("shed.json", """
                {"guild": {}, "channel": {"id": "9", "name": "shed"}, "messages": [
                 {"id": "1", "type": "GuildMemberJoin", "timestamp": "2024-03-18T09:14:00+00:00", "content": "Joined the server.", "author": {"name": "m"}},
                 {"id": "2", "type": "Reply", "timestamp": "2024-03-18T10:15:00+01:00", "content": "Thanks <@5> <:saw:123>",
                  "author": {"name": "mira_s", "nickname": "Mira"}, "mentions": [{"id": "5", "name": "otto"}]}]}
                """);
        file("package/Account/user.json", "{\"id\": \"5\"}");
        file("package/Messages/c9/channel.json", "{\"id\": \"9\"}");
        file(
                "package/Messages/c9/messages.json",
                "[{\"ID\": 3, \"Timestamp\": \"2024-03-18 09:16:00\", \"Contents\": \"Welcome\", \"Attachments\": \"\"}]");

        assertThat(read(exported).turns()).containsExactly("9|2024-03-18T09:15:00Z|Mira|Thanks @otto :saw:");
        assertThat(read(exported, new Importer().column("speaker", "author.name"))
                        .each("speaker"))
                .containsExactly("mira_s");
        assertThat(read(home.resolve("package"), new Importer().zone(ZoneId.of("Asia/Tokyo")))
                        .turns())
                .containsExactly("9|2024-03-18T09:16:00Z||Welcome");
    }

    @Test
    void messengerIsReadOldestFirstWithItsBytesRepaired() {
        file("fb/your_facebook_activity/posts/your_posts_1.json", "[{\"title\": \"x\"}]");
        file("fb/your_facebook_activity/messages/inbox/zoe_1/message_1.json", """
                {"participants": [], "messages": [
                 {"sender_name": "Otto", "timestamp_ms": 1710753304000, "content": "Mira sent an attachment."},
                 {"sender_name": "Otto Lind", "timestamp_ms": 1710753303000, "content": "Otto sent an attachment.", "share": {}},
                 {"sender_name": "Otto", "timestamp_ms": 1710753302000, "content": "Reacted \\u00e2\\u009d\\u00a4 to your message "},
                 {"sender_name": "Otto", "timestamp_ms": 1710753301000, "is_unsent": true},
                 {"sender_name": "Zo\\u00c3\\u00ab", "timestamp_ms": 1710753300000, "content": "\\u00d0\\u0094\\u00d0\\u00b0"}],
                 "title": "Zo\\u00c3\\u00ab", "thread_path": "inbox/zoe_1"}
                """);

        Read read = read(home.resolve("fb"));

        assertThat(read.turns())
                .containsExactly(
                        "zoe_1|2024-03-18T09:15:00Z|Zoë|Да",
                        "zoe_1|2024-03-18T09:15:04Z|Otto|Mira sent an attachment.");
        assertThat(read.each("metadata/title")).containsOnly("Zoë");
        assertThat(read.remarks()).contains("2 records: a notice", "1 record: deleted", "1 file");
    }

    @Test
    void aThreadTooLongToHoldStillHasTheTitleThatFollowsIt() {
        String message = "{\"senderName\": \"Zoë\", \"timestamp\": 1710753300000, \"isUnsent\": false, \"text\": \""
                + "x".repeat(100_000) + "\"},\n";

        assertThat(read(file("a.json", "{\"messages\": [" + message.repeat(45) + "], \"threadName\": \"Shed\"}"))
                        .each("session"))
                .hasSize(45)
                .containsOnly("Shed");
    }

    @Test
    void webVttGivesEachVoiceWithoutItsMarkup() {
        Read read = read(file("talk.txt", """
                WEBVTT - a meeting
                Kind: captions

                NOTE made by a machine

                intro
                00:01.000 --> 00:04.000 align:start
                <v.loud Mira Sol>Nuts &amp; <i>bolts</i>
                are in.</v> <v Otto>Good.

                00:04.000 --> 00:05.000
                [door slams]

                00:05.000 --> 00:06.000
                \s
                it<00:05.500><c> rolls</c>

                00:06.000 --> 00:07.000
                it rolls
                along
                """));

        assertThat(read.turns())
                .containsExactly("||Mira Sol|Nuts & bolts are in.", "||Otto|Good.", "|||it rolls", "|||along");
        assertThat(read.each("metadata/offset")).startsWith("00:01.000");
        assertThat(read.remarks()).contains("1 record: a comment", "1 record: a caption of a sound");
    }

    @Test
    void subRipNamesASpeakerOnlyIfMostCuesDo() {
        String cues =
                "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<font color=\"red\">1984</font>\n2\n00:00:02,500 --> 00:00:03,000\nNote: a < b\n\n";
        String named = "1\n00:00:01,000 --> 00:00:02,000\nMira Sol: Hello\n";

        assertThat(read(file("a.srt", cues)).turns()).containsExactly("|||1984", "|||Note: a < b");
        assertThat(read(file("b.srt", named)).turns()).containsExactly("||Mira Sol|Hello");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Bo hat einen Anhang gesendet.     | photos | false
            Du hast einen Anhang gesendet.    | share  | false
            Bo Lind skickade en bilaga.       | share  | false
            A réagi 😂 à votre message        | other  | false
            Reaccionó con ❤ a tu mensaje      | other  | false
            Bo liked a message                | other  | false
            Bo started a video chat.          | other  | false
            The video call ended.             | other  | false
            Bo at the beach.                  | photos | true
            Bo says see https://example.org.  | share  | true
            Ada hat einen Anhang gesendet.    | other  | true
            Bob liked a message               | other  | true
            """)
    void metasSentencesAreToldFromTheSendersInOtherLanguagesToo(String content, String field, boolean kept) {
        String message =
                "{\"sender_name\": \"Bo Lind\", \"timestamp_ms\": 1710753300000, \"content\": \"%s\", \"%s\": {}}";
        Read read = read(
                file("a.json", "[" + message.formatted("Hi", "other") + "," + message.formatted(content, field) + "]"));

        assertThat(read.each("text")).isEqualTo(kept ? List.of("Hi", content) : List.of("Hi"));
    }

    @Test
    void aPollKeepsItsAnswersAnAppItsNameAndACueLosesItsColours() {
        Read poll = read(file("a.json", """
                [{"id": 1, "type": "message", "date_unixtime": "1710753300", "from": "Bo", "text": "",
                  "poll": {"question": "Which day?", "answers": [{"text": "Monday"}, {"text": "Friday"}]}}]"""));
        Read app = read(file("b.json", """
                [{"type": "message", "ts": "1710753300.000100", "bot_id": "B1", "bot_profile": {"name": "Scales"}, "text": "40 kg"}]"""));
        Read cue = read(file("c.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n\u001b[32m<v Bo>Two hives\u001b[0m\n"));

        assertThat(poll.each("text")).containsExactly("Which day?\n- Monday\n- Friday");
        assertThat(app.each("speaker")).containsExactly("Scales");
        assertThat(cue.turns()).containsExactly("||Bo|Two hives");
    }
}
