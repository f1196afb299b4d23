package dev.larch;

import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** A short run that repeats between two ends, which is the shape that makes a scanner go over its text many times. */
public record OddText(String start, String run, String end) {
    private static final List<String> PARTS = List.of(
            "\u0301",
            "\u0316",
            "\u200d",
            "\ufe0f",
            "\ud83c",
            "🌲",
            "🇵",
            " ",
            "\n",
            "\r\n",
            "\t",
            "\u00a0",
            "\0",
            ".",
            "!",
            "?",
            ",",
            ":",
            "…",
            "。",
            "\"",
            "'",
            "’s",
            ")",
            "-",
            "_",
            "+",
            "#",
            "*",
            "`",
            "|",
            "<",
            "€",
            "%",
            "a",
            "A",
            "é",
            "я",
            "ß",
            "ﷺ",
            "1",
            "2024",
            "中",
            "の",
            "서울에",
            "ก",
            "ا",
            "I ",
            "my ",
            "not ",
            "Dr. ",
            "Ada ",
            "hi ",
            "ha",
            "oak ",
            "May ",
            "last week ",
            "I live in ");

    /** Texts of these parts, and of those that are awkward for any reader. */
    public static Arbitrary<OddText> with(List<String> parts) {
        Arbitrary<String> part =
                Arbitraries.of(Stream.concat(PARTS.stream(), parts.stream()).toList());
        Arbitrary<String> edge = part.list().ofMaxSize(2).map(some -> String.join("", some));
        Arbitrary<String> run =
                Arbitraries.oneOf(part, part.list().ofMinSize(2).ofMaxSize(3).map(some -> String.join("", some)));
        return Combinators.combine(edge, run, edge).as(OddText::new);
    }

    /** Each part repeated alone: after a letter, and before one. */
    public static Stream<OddText> simplest() {
        return PARTS.stream().flatMap(part -> Stream.of(new OddText("a", part, ""), new OddText("a", part, "a")));
    }

    /** The text, with at most so many characters between its ends. */
    public String ofLength(int length) {
        return start + run.repeat(length / run.length()) + end;
    }
}
