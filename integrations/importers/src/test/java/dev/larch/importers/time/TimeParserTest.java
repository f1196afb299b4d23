package dev.larch.importers.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-03-18T13:56:00Z                      | 2024-03-18T13:56:00Z
            2024-03-18T13:56:00.123456789Z            | 2024-03-18T13:56:00.123456789Z
            0001-01-01T00:00:00Z                      | 0001-01-01T00:00:00Z
            2024-03-18 13:56                          | 2024-03-18T13:56:00Z
            2024-03-18T19:26:00+05:30                 | 2024-03-18T13:56:00Z
            2024-03-18 08:56:00 -0500                 | 2024-03-18T13:56:00Z
            2024-03-18 14:56:00+01                    | 2024-03-18T13:56:00Z
            2024-03-18T14:56+01:00[Europe/Berlin]     | 2024-03-18T13:56:00Z
            2024-03-18 13:56:00 UTC                   | 2024-03-18T13:56:00Z
            2024/3/18                                 | 2024-03-18T00:00:00Z
            20240318                                  | 2024-03-18T00:00:00Z
            20240318T135600Z                          | 2024-03-18T13:56:00Z
            18.03.2024                                | 2024-03-18T00:00:00Z
            18.03.24                                  | 2024-03-18T00:00:00Z
            18. 03. 24                                | 2024-03-18T00:00:00Z
            18.03.24, 13.56                           | 2024-03-18T13:56:00Z
            18.03.2024 13.56.07                       | 2024-03-18T13:56:07Z
            3/18/24, 1:56 PM                          | 2024-03-18T13:56:00Z
            3/18/24, 12:05 a. m.                      | 2024-03-18T00:05:00Z
            18-Mar-24                                 | 2024-03-18T00:00:00Z
            March 18th, 2024 at 1:56pm                | 2024-03-18T13:56:00Z
            1:56 pm on 8 May, 2023                    | 2023-05-08T13:56:00Z
            Mon, 18 Mar 2024 13:56:00 GMT             | 2024-03-18T13:56:00Z
            Mon Mar 18 2024 14:56:00 GMT+0100 (CET)   | 2024-03-18T13:56:00Z
            18. März 2024                             | 2024-03-18T00:00:00Z
            2024年3月18日 下午1:56                       | 2024-03-18T13:56:00Z
            18 марта 2024 г.                          | 2024-03-18T00:00:00Z
            18/03/2567                                | 2024-03-18T00:00:00Z
            2567-03-18T00:00:00Z                      | 2567-03-18T00:00:00Z
            1710770160                                | 2024-03-18T13:56:00Z
            1710770160.25                             | 2024-03-18T13:56:00.250Z
            1710770160250                             | 2024-03-18T13:56:00.250Z
            1710770160250000                          | 2024-03-18T13:56:00.250Z
            946684800000                              | 2000-01-01T00:00:00Z
            45369.5805555556                          | 2024-03-18T13:56:00Z
            """)
    void aTimeIsReadHoweverItIsSpelled(String text, Instant expected) {
        assertThat(new DateReader(null, ZoneOffset.UTC, true)
                        .read(text, DateReader.Place.TABLE, "f", 1)
                        .time())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yesterday",
                "2024-02-30",
                "2024-13-01",
                "2024-03-18 25:00",
                "13:56",
                "March 18",
                "2024",
                "7",
                "1.71077E+12",
                "2024-03-18 13:56 CST",
                "31/31/2024",
                "2024-03-18 13:56 4",
                "18/03/202",
                "18 lip 2024",
                "2024-03-18 13:56 am"
            })
    void whatIsNoCertainTimeIsRefusedByName(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new DateReader(null, ZoneOffset.UTC, true).read(text, DateReader.Place.TABLE, "f", 1))
                .withMessageContaining(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "EST", "CET", "IST", "BST", "PT", "ET", "CT", "MT", "PST", "WAT", "ART", "EAT", "AST", "MSK", "SAST",
                "MEZ"
            })
    void aZonesAbbreviationIsNotTakenForAWordOfAnotherLanguage(String zone) {
        for (String clock : List.of("1:56 ", "13:56 ", "1:56 pm ")) {
            assertThat(DateReader.isTime("2024-03-18 " + clock + zone, DateReader.Place.RECORD))
                    .as(clock)
                    .isFalse();
        }
    }
}
