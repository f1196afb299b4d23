package dev.larch;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Finds every pattern that the engine keeps in a constant or an enum, and counts the characters that a search with it reads. */
class PatternsTest {
    private static final int LENGTH = 1_000;

    /** A long list of alternatives reads each character once for each; a quadratic search, 500 times. */
    private static final int READS_PER_CHARACTER = 200;

    private static final List<Constant> CONSTANTS = new ArrayList<>();

    record Constant(String name, Pattern pattern) {
        boolean isLinearOn(OddText odd) {
            String text = odd.ofLength(LENGTH);
            // A question loses its marks before anything else is looked for in it.
            Counted counted = new Counted(name.contains(".question.") ? text.replaceAll("\\p{M}", "") : text);
            return pattern.matcher(counted).results().count() <= text.length() + 1
                    && counted.reads < (long) READS_PER_CHARACTER * LENGTH;
        }
    }

    record Trial(Constant constant, OddText text) {}

    private static final class Counted implements CharSequence {
        private final String text;
        long reads;

        Counted(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            reads++;
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    @BeforeContainer
    static void findTheConstants() throws Exception {
        Path sources = Path.of("src/main/java");
        try (Stream<Path> files = Files.walk(sources)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                if (Files.readString(file).contains("final Pattern ")) {
                    String name = sources.relativize(file).toString().replaceAll("[/\\\\]", ".");
                    for (Class<?> type :
                            Class.forName(name.replace(".java", "")).getNestMembers()) {
                        addConstants(type);
                    }
                }
            }
        }
        assertThat(CONSTANTS).hasSizeGreaterThan(20);
    }

    private static void addConstants(Class<?> type) throws IllegalAccessException {
        for (Field field : type.getDeclaredFields()) {
            if (field.getType() == Pattern.class) {
                field.setAccessible(true);
                if (Modifier.isStatic(field.getModifiers())) {
                    CONSTANTS.add(new Constant(type.getName() + "." + field.getName(), (Pattern) field.get(null)));
                } else if (type.isEnum()) {
                    for (Object each : type.getEnumConstants()) {
                        CONSTANTS.add(new Constant(type.getName() + "." + each, (Pattern) field.get(each)));
                    }
                }
            }
        }
    }

    @Example
    void noRunOfOneCharacterOrWordIsReadAgainAndAgain() {
        assertThat(CONSTANTS)
                .filteredOn(constant -> !OddText.simplest().allMatch(constant::isLinearOn))
                .extracting(Constant::name)
                .isEmpty();
    }

    @Property(seed = "1", shrinking = ShrinkingMode.OFF)
    boolean norIsARunOfThePatternsOwnWords(@ForAll("trials") Trial trial) {
        return trial.constant().isLinearOn(trial.text());
    }

    @Provide
    Arbitrary<Trial> trials() {
        return Arbitraries.oneOf(CONSTANTS.stream()
                .map(constant -> OddText.with(wordsOf(constant.pattern())).map(text -> new Trial(constant, text)))
                .toList());
    }

    private static List<String> wordsOf(Pattern pattern) {
        return Pattern.compile("[a-z ]{2,}|\\W")
                .matcher(pattern.pattern())
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }
}
