package dev.larch.internal.recall.question;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
    private static final LocalDate WEDNESDAY = LocalDate.of(2024, 3, 13);

    /** The most likely reading of each date. */
    private static String days(String said) {
        return DateMention.said(said, WEDNESDAY).stream()
                .map(date -> date.periods().get(0).toString())
                .collect(Collectors.joining(", "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            on 2023-05-08              | 2023-05-08
            on 8 May, 2023             | 2023-05-08
            on May 8th 2023            | 2023-05-08
            on May eighth, 2023        | 2023-05-08
            2023年5月8日                | 2023-05-08
            in summer 2023             | 2023-06-01 to 2023-08-31
            in 2022                    | 2022-01-01 to 2022-12-31
            from May 2023 to July 2023 | 2023-05-01 to 2023-07-31
            from 10 to 17 April        | 2024-04-10 to 2024-04-17
            between 2 May and 4 June 2023 | 2023-05-02 to 2023-06-04
            the first weekend of July  | 2024-07-06 to 2024-07-07
            """)
    void aCalendarDateIsRead(String text, String expected) {
        assertThat(days(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            I moved to Lisbon in April.           | 2023-04-01 to 2023-04-30
            We met in May.                        | 2023-05-01 to 2023-05-31
            I signed up for a race in May.        | 2024-05-01 to 2024-05-31
            We moved the launch to April.         | 2024-04-01 to 2024-04-30
            I got a job that starts in April.     | 2024-04-01 to 2024-04-30
            """)
    void aMonthInThePastTenseIsOverUnlessSomethingWasArranged(String text, String expected) {
        assertThat(days(text)).isEqualTo(expected);
    }

    @Test
    void dayAndMonthInDigitsAreReadBothWays() {
        assertThat(DateMention.said("on 3/4/2023", WEDNESDAY).get(0).periods())
                .map(Period::toString)
                .containsExactly("2023-03-04", "2023-04-03");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "May I ask",
                "they march on",
                "on 30 February 2023",
                "2023-13-01",
                "order 120234",
                "April is my aunt",
                "it cost $2020"
            })
    void wordsAndNumbersThatOnlyLookLikeDatesAreLeftAlone(String text) {
        assertThat(days(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yesterday           | 2024-03-12
            last Friday         | 2024-03-08
            last week           | 2024-03-04 to 2024-03-10
            last weekend        | 2024-03-09 to 2024-03-10
            last month          | 2024-02-01 to 2024-02-29
            last summer         | 2023-06-01 to 2023-08-31
            two weeks ago       | 2024-02-25 to 2024-03-02
            55 days ago         | 2024-01-18
            in the past 3 days  | 2024-03-10 to 2024-03-13
            next Tuesday        | 2024-03-19
            the day after tomorrow | 2024-03-15
            next week           | 2024-03-18 to 2024-03-24
            """)
    void aRelativeDateCountsFromToday(String text, String expected) {
        assertThat(days(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The dentist is on Friday.  | 2024-03-15
            I saw the dentist on Friday. | 2024-03-08
            We moved last March.       | 2023-03-01 to 2023-03-31
            We moved in June.          | 2023-06-01 to 2023-06-30
            We will move in June.      | 2024-06-01 to 2024-06-30
            I ran on Monday. The race is on Sunday. | 2024-03-11, 2024-03-17
            """)
    void theTenseOfItsSentenceSaysWhichWayADateLies(String text, String expected) {
        assertThat(days(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            what came up in our 11th session?          | 11 | 11 | false
            what did we cover in sessions 2 to 4?      | 2  | 4  | false
            what did we say three conversations ago?   | 3  | 3  | true
            what did we discuss last time?             | 1  | 1  | true
            remind me where we left off                | 1  | 1  | true
            recap our last two chats                   | 1  | 2  | true
            """)
    void sessionsAreNamedByTheirOrder(String text, int first, int last, boolean backwards) {
        assertThat(SessionRange.in(text).orElseThrow())
                .extracting(SessionRange::first, SessionRange::last, SessionRange::backwards)
                .containsExactly(first, last, backwards);
    }
}
