package dev.larch.importers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Every expression of the module does work in proportion to its input, counted in the characters that it looks at. */
class PatternsTest {
    private static final Path CLASSES = Path.of("target/classes");
    private static final int LENGTH = 600;

    /** Openings that never close, and runs of what the expressions repeat. */
    private static final List<String> RUNS = List.of(
            "\u0301",
            "a\u0301",
            " ",
            "\t",
            "\n",
            "\n ",
            "1",
            "1.",
            "1:",
            "1,",
            "a",
            "a ",
            "A ",
            "a.",
            "/",
            "a/",
            "'",
            "-",
            "`",
            "#",
            "<",
            "<a ",
            "<v ",
            "<@",
            "(",
            "[",
            "{",
            "{\\",
            "&",
            "\u200e",
            " \u200e",
            "【",
            "【a†",
            "\ue200",
            "\ue200cite",
            "//\n",
            "é");

    private static final class Counted implements CharSequence {
        private final String text;
        private long looks;

        Counted(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            looks++;
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private static boolean isLinear(Pattern pattern) {
        return RUNS.stream().allMatch(run -> {
            long shorter = looks(pattern, "a" + run.repeat(LENGTH / run.length()) + "!");
            return looks(pattern, "a" + run.repeat(3 * LENGTH / run.length()) + "!") < 4 * shorter + 100
                    && looks(pattern, run.repeat(3 * LENGTH / run.length()) + "!")
                            < 4 * looks(pattern, run.repeat(LENGTH / run.length()) + "!") + 100;
        });
    }

    private static long looks(Pattern pattern, String text) {
        Counted counted = new Counted(text);
        pattern.matcher(counted).results().forEach(match -> {});
        return counted.looks;
    }

    private static List<Pattern> patterns() throws IOException, ReflectiveOperationException {
        List<Pattern> patterns = new ArrayList<>();
        try (Stream<Path> files = Files.walk(CLASSES)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                String name = CLASSES.relativize(file)
                        .toString()
                        .replace(File.separatorChar, '.')
                        .replace(".class", "");
                addPatterns(Class.forName(name, false, PatternsTest.class.getClassLoader()), null, patterns);
            }
        }
        return patterns;
    }

    /** The patterns in a class's constants, or in the fields of an item of one. */
    private static void addPatterns(Class<?> type, @Nullable Object item, List<Pattern> patterns)
            throws IllegalAccessException {
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) == (item == null)
                    && (field.getType() == Pattern.class || field.getType() == List.class)) {
                field.setAccessible(true);
                for (Object value : field.get(item) instanceof List<?> list ? list : List.of(field.get(item))) {
                    if (value instanceof Pattern pattern) {
                        patterns.add(pattern);
                    } else if (type.isInstance(value)) {
                        addPatterns(type, value, patterns);
                    }
                }
            }
        }
    }

    @Test
    void noExpressionSlowsDownOnALongRun() throws IOException, ReflectiveOperationException {
        assertThat(patterns())
                .hasSizeGreaterThan(50)
                .filteredOn(pattern -> !isLinear(pattern))
                .isEmpty();
    }

    @Test
    void aQuadraticExpressionIsFoundOut() {
        assertThat(isLinear(Pattern.compile("\\(.*\\)"))).isFalse();
    }
}
