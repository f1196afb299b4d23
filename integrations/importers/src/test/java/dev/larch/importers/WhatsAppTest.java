package dev.larch.importers;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WhatsAppTest extends ImportTest {
    private Read chat(String text) {
        return read(file("chat.txt", text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            19.10.2023 klo 20.15 -               | 20:15
            19.10.2023 kl. 20.15 -               | 20:15
            19.10.23 г., 20:15 ч. -              | 20:15
            19.10.23 20.15.00:                   | 20:15
            10/19/23, 8:15:00 PM:                | 20:15
            2023-10-19, 20 h 15 -                | 20:15
            2023. 10. 19. 오후 8:15 -              | 20:15
            2023/10/19 晚上8:15 -                  | 20:15
            2023/10/19 凌晨1:15 -                  | 01:15
            2023/10/19 凌晨12:15 -                 | 00:15
            2023/10/19 中午12:15 -                 | 12:15
            2023/10/19 清晨6:15 -                  | 06:15
            [2023年10月19日 午後8:15:00]              | 20:15
            19/10/23, 8:15 in the evening -      | 20:15
            19/10/23, 8:15 de la noche -         | 20:15
            19.10.23, 8:15 abends -              | 20:15
            19.10.23, 8:15 nachm. -              | 20:15
            19.10.2023 ÖS 8:15 -                 | 20:15
            19/10/23, 8:15 μ.μ. -                | 20:15
            19/10/2023 8:15 CH -                 | 20:15
            19/10/23, 8:15 PTG -                 | 20:15
            19.10.2023 klo 8.15 ip. -            | 20:15
            ١٩\u200f/١٠\u200f/٢٠٢٣، ٨:١٥ م -          | 20:15
            [\u200f١٩\u200f/١٠\u200f/٢٠٢٣، ٨:١٥:٠٠ ص]   | 08:15
            १९/१०/२३, ८:१५ pm -                    | 20:15
            ১৯/১০/২৩, ২০:১৫ -                      | 20:15
            [19/10/2566 BE, 20:15:00]            | 20:15
            19/10/66 20:15 น. -                  | 20:15
            [19/10/พ.ศ. 2566 20:15:00]            | 20:15
            [R5/10/19 20:15:00]                  | 20:15
            [10/19/5 Reiwa, 20:15:00]            | 20:15
            [民國112/10/19 下午8:15:00]              | 20:15
            [4/4/1445 AH, 20:15:00]              | 20:15
            ۱۴۰۲/۷/۲۷،\u200f ۲۰:۱۵ -                | 20:15
            [7/27/1402 AP, 8:15:00 PM]           | 20:15
            19 Oct 2023, 20:15 -                 | 20:15
            19 окт. 2023 г., 20:15 -             | 20:15
            19/10/2023 20h15 -                   | 20:15
            2023/10/19 傍晚6:15 -                  | 18:15
            19.10.2023, 8:15 אחה״צ -             | 20:15
            ۱۴۰۲/۷/۲۷, ۸:۱۵ ب.ظ. -                | 20:15
            19.10.2023 г., 8:15 ч. pm -          | 20:15
            19.10.2023 г., 12:15 ч. am -         | 00:15
            2023. 10. 19. de. 12:15 -            | 00:15
            19/10/2023, 12:15 in the morning -   | 00:15
            20.15, 19.10.2023 -                  | 20:15
            """)
    void aStampIsReadInAnyLanguageDigitsAndCalendar(String stamp, String time) {
        assertThat(chat(stamp + " Mira: One\n" + stamp + " Otto: Two\n").turns())
                .containsExactly("|2023-10-19T" + time + ":00Z|Mira|One", "|2023-10-19T" + time + ":00Z|Otto|Two");
    }

    @ParameterizedTest
    @ValueSource(strings = {"19/10/2023, 8:15 qqq - ", "19/10/5784, 20:15 - "})
    void aStampThatCannotBeReadIsRefusedAndNotJoinedToTheMessageBefore(String stamp) {
        assertThat(refused(file("chat.txt", "19/10/2023, 19:00 - Mira: One\n" + stamp + "Otto: Two\n")))
                .contains("line 2", stamp.substring(0, 16));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<Media omitted>\n%s",
                "<媒体已省略>\n%s",
                "VID-20231019-WA0007.mp4 (liitetiedosto)\n%s",
                "\u200ePlan B.pdf (fil bifogad)\n%s",
                "Plan B.pdf (file attached)\n%s",
                "\u200e<attached: 00000012-PHOTO.jpg>\n%s",
                "\u200e<Anhang: 00000012-PHOTO.jpg> %s",
                "%s \u200e<attached: 00000012-PHOTO.jpg>",
                "%s \u200eimage omitted",
                "\u200eimage omitted\n%s",
                "%s <Diese Nachricht wurde bearbeitet>",
                "%s \u200e<Meddelandet har redigerats>"
            })
    void aCaptionIsKeptWithoutItsNotice(String frame) {
        assertThat(chat("19/10/2023, 20:15 - Mira: " + frame.formatted("The new shed.") + "\n")
                        .each("text"))
                .containsExactly("The new shed.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"image omitted", "Bild weggelassen", "Plan.pdf (tiedosto liitetty)\nPlan.pdf"})
    void mediaIsToldWithoutItsMark(String notice) {
        Read read = chat(
                "[19/10/2023, 20:15:00] Mira: " + notice + "\n[19/10/2023, 20:16:00] Otto: That step was omitted\n");

        assertThat(read.each("text")).containsExactly("That step was omitted");
        assertThat(read.remarks()).contains("1 record: media");
    }

    @Test
    void aYearThatCouldComeFirstIsPointedOut() {
        assertThat(chat("19/10/23, 20:15 - Mira: One\n").remarks()).contains("--date-order ymd");
        assertThat(chat("19/10/23, 20:15 - Mira: One\n02/11/23, 20:15 - Mira: Two\n")
                        .remarks())
                .doesNotContain("ymd");
    }

    @Test
    void aChatThatWasSavedAsMarkdownIsStillAChat() {
        assertThat(read(file("chat.md", "19/10/2023, 20:15 - Mira: One\n")).each("speaker"))
                .containsExactly("Mira");
    }

    @Test
    void aFenceAroundTheChatIsNoPartOfItsLastMessage() {
        assertThat(chat("```text\n19/10/2023, 20:15 - Mira: One\n```\n").each("text"))
                .containsExactly("One");
    }

    @Test
    void aCaptionIsKeptOnALineThatIosMarksAsMedia() {
        assertThat(chat("""
                \u200e[19.10.23, 20:15:00] Mira: Der Schuppen \u200eBild weggelassen
                \u200e[19.10.23, 20:16:00] Mira: Zwei
                Zeilen \u200e<Anhang: 00000013-PHOTO.jpg>
                \u200e[19.10.23, 20:17:00] Mira: Plan.pdf • \u200e3 Seiten \u200eDokument weggelassen
                """).each("text")).containsExactly("Der Schuppen", "Zwei\nZeilen");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Mira: PTT-20231019-WA0001.opus (fichier joint)        | media
            Mira: Plan.pdf (file attached)\\nPlan.pdf              | media
            Mira: <Без медиафайлов>                               | media
            Mira: location: https://maps.google.com/?q=38.7,-9.1  | media
            Mira: Se eliminó este mensaje.                        | deleted
            Mira: Missed voice call                               | notice
            Garden: \u200eMira created this group                 | notice
            Mira changed the subject from "A" to "Plan: B"        | notice
            Mira hat den Betreff zu „Plan: B“ geändert            | notice
            """)
    void whatNobodyWroteIsCountedWithItsCause(String line, String cause) {
        Read read = chat("19/10/2023, 20:15 - Otto: Hi\n19/10/2023, 20:16 - " + line.replace("\\n", "\n") + "\n");

        assertThat(read.each("text")).containsExactly("Hi");
        assertThat(read.remarks()).containsPattern("Skipped 1 record: .*" + cause + ".*line 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Otto \"Bear\" Lind", "Otto “Bear”", "«Otto»", "Otto 6\" Nails", "+351 912 345 678"})
    void aNameMayHoldQuotes(String name) {
        assertThat(chat("19/10/2023, 20:15 - " + name + ": Say \"hi\"\n").each("speaker"))
                .containsExactly(name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "report.pdf (final version)",
                "Use <div class>",
                "This message was deleted, why?",
                "Plan:\n20/10/2023 until 18:00 - paint\nSee you 21/10/2023, 09:00 - bring: tea"
            })
    void whatOnlyResemblesANoticeOrAStampIsKept(String text) {
        assertThat(chat("19/10/2023, 20:15 - Mira: " + text + "\n").each("text"))
                .containsExactly(text);
    }

    @Test
    void aTerminalsColoursAroundALineAreDroppedAndThoseInAMessageStay() {
        Read read = read(file(
                "a.txt", "\u001b[32m18/03/2024, 09:00 - Ada: one\u001b[0m\n18/03/2024, 09:01 - Bo: \u001b[31mtwo\n"));

        assertThat(read.turns())
                .containsExactly("|2024-03-18T09:00:00Z|Ada|one", "|2024-03-18T09:01:00Z|Bo|\u001b[31mtwo");
    }

    @Test
    void anExportFromAnotherPhoneInTheSameFileIsRemarkedOn() {
        String android = "18/03/2024, 09:00 - Ada: one\n";

        assertThat(read(file("a.txt", android + "[19/03/2024, 09:01:00] Bo: two\n"))
                        .remarks())
                .contains("another style", "a.txt, line 2");
        assertThat(read(file("b.txt", android + "and two\n")).remarks()).doesNotContain("another style");
    }
}
