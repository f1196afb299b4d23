package dev.larch.internal.recall.question;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
    private static final LocalDate WEDNESDAY = LocalDate.of(2024, 3, 13);

    private static String days(List<Period> periods) {
        return periods.stream()
                .map(period -> period.first() + ".." + period.end().minusDays(1))
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            on 2023-05-08       | 2023-05-08..2023-05-08
            on 8 may, 2023      | 2023-05-08..2023-05-08
            on may 8th 2023     | 2023-05-08..2023-05-08
            2023年5月8日         | 2023-05-08..2023-05-08
            on 3/4/2023         | 2023-03-04..2023-03-04 2023-04-03..2023-04-03
            in february         | 2023-02-01..2023-02-28 2024-02-01..2024-02-29
            in summer 2023      | 2023-06-01..2023-08-31
            in 2022             | 2022-01-01..2022-12-31
            from may 2023 to july 2023 | 2023-05-01..2023-05-31 2023-07-01..2023-07-31 2023-05-01..2023-07-31
            """)
    void aCalendarDateIsReadInEveryWayThatItMayBeMeant(String text, String expected) {
        assertThat(days(new CalendarDates(text).periods(2023, 2024))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"may i ask", "they march on", "on 30 february 2023", "2023-13-01", "order 120234"})
    void wordsAndNumbersThatOnlyLookLikeDatesAreLeftAlone(String text) {
        assertThat(new CalendarDates(text).periods(2023, 2024)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yesterday           | 2024-03-12..2024-03-12
            last friday         | 2024-03-08..2024-03-08
            last week           | 2024-03-04..2024-03-10
            last weekend        | 2024-03-09..2024-03-10
            last month          | 2024-02-01..2024-02-29
            last summer         | 2023-06-01..2023-08-31
            two weeks ago       | 2024-02-25..2024-03-02
            in the past 3 days  | 2024-03-10..2024-03-13
            """)
    void aRelativeDateCountsBackFromToday(String text, String expected) {
        assertThat(days(RelativeDates.in(text, WEDNESDAY))).isEqualTo(expected);
    }
}
