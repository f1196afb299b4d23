package dev.larch.bench.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Features;
import dev.larch.internal.classify.Labels;
import dev.larch.internal.text.Terms;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The classifier's examples, made from patterns.
 *
 * <pre>
 * # identity job start work      the labels of the lines below
 * I {joined|started at} &lt;company&gt;.   one of the choices, and one of fillers.txt
 * money | I am on 50k there.     one more label for this line
 * 3x I lost the &lt;thing&gt;.          three times as many sentences as from other lines
 * </pre>
 */
final class TrainingSentences {
    private static final List<String> FILES = List.of(
            "attributes.txt",
            "profile.txt",
            "other.txt",
            "talk.txt",
            "voices.txt",
            "changes.txt",
            "passing.txt",
            "background.txt",
            "topics.txt");
    private static final int PER_PATTERN = 10;
    private static final int ONE_HOLLOWED_IN = 4;
    private static final Pattern CHOICE = Pattern.compile("\\{([^{}]*)}");
    private static final Pattern FILLER = Pattern.compile("<(\\w+)>");
    private static final Pattern LINE = Pattern.compile("(?:(\\d+)x )?(?:([a-z_,]+) \\| )?(.*)");
    private static final Pattern WORD = Pattern.compile("\\p{L}[\\p{L}']*");

    /**
     * One sentence.
     *
     * @param pattern the number of the line that it was made from
     * @param embedded the sentence as a memory or a query would be embedded
     */
    record Example(int pattern, String text, String embedded, BitSet labels) {
        boolean hasAct() {
            return labels.nextSetBit(0) < Labels.FIRST_PHASE;
        }

        Act act() {
            return Act.valueOf(Labels.NAMES.get(labels.nextSetBit(0)));
        }
    }

    private final Map<String, List<String>> fillers = new HashMap<>();
    private final List<Example> examples = new ArrayList<>();
    private final IntSet vocabulary = new IntOpenHashSet();
    private int patterns;

    TrainingSentences() {
        for (String line : lines("fillers.txt")) {
            String[] parts = line.split(": ", 2);
            fillers.put(parts[0], List.of(parts[1].split("\\|", -1)));
            boolean names = !List.of("day", "month", "opener", "who", "order").contains(parts[0]);
            learnWords(names ? parts[1].replaceAll("\\p{Lu}[\\p{L}']*", "") : parts[1]);
        }
        for (String file : FILES) {
            String heading = "";
            for (String line : lines(file)) {
                Matcher parts = LINE.matcher(line);
                if (line.startsWith("# ")) {
                    heading = line.substring(2);
                } else if (parts.matches()) {
                    BitSet labels = labels(parts.group(2) == null ? heading : heading + " " + parts.group(2));
                    add(parts.group(3), labels, parts.group(1) == null ? 1 : Integer.parseInt(parts.group(1)));
                }
            }
        }
    }

    List<Example> examples() {
        return examples;
    }

    /** The patterns' words. Names are left out, since a user's will be others. */
    IntSet vocabulary() {
        return vocabulary;
    }

    /**
     * Some statements with unknown words in place of all that carry meaning, as small talk. Most of what people say has
     * the grammar of a statement and words that no pattern has.
     */
    static List<Example> hollowed(List<Example> examples) {
        BitSet chat = labels("chat");
        return IntStream.range(0, examples.size())
                .filter(i -> i % ONE_HOLLOWED_IN == 0)
                .mapToObj(examples::get)
                .filter(example ->
                        example.hasAct() && example.act().compareTo(Act.PLAN) >= 0 && example.act() != Act.FACT)
                // "I'm a farrier at Acme" gives a job by its grammar alone.
                .filter(example -> example.act() != Act.IDENTITY
                        || !example.labels().get(Labels.NAMES.indexOf("STATE"))
                        || example.labels()
                                .get(Labels.FIRST_ATTRIBUTE, Labels.FIRST_TOPIC)
                                .isEmpty())
                .map(example -> new Example(example.pattern(), hollow(example.text()), example.embedded(), chat))
                .toList();
    }

    private static String hollow(String text) {
        return WORD.matcher(text).replaceAll(word -> {
            boolean name =
                    word.start() > 0 && Character.isUpperCase(word.group().charAt(0));
            boolean stays =
                    name || Terms.of(word.group()).isEmpty() || word.group().contains("'");
            return stays ? word.group() : "xq";
        });
    }

    static List<String> lines(String file) {
        try (InputStream in = Objects.requireNonNull(TrainingSentences.class.getResourceAsStream(file), file)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("//"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static BitSet labels(String names) {
        BitSet labels = new BitSet();
        for (String name : names.split("[ ,]", -1)) {
            int index = Labels.NAMES.indexOf(name.toUpperCase(Locale.ROOT));
            if (index < 0) {
                throw new IllegalArgumentException("\"" + name + "\" is none of the labels " + Labels.NAMES + ".");
            }
            labels.set(index);
        }
        if (labels.get(Labels.FIRST_PHASE, Labels.FIRST_ATTRIBUTE).isEmpty()) {
            labels.set(Labels.FIRST_PHASE);
        }
        return labels;
    }

    private void learnWords(String text) {
        WORD.matcher(text).results().forEach(word -> vocabulary.add(Features.hash(word.group())));
    }

    /** Each line has a seed of its own, so that editing one leaves the others' vectors in the cache. */
    private void add(String pattern, BitSet labels, int times) {
        learnWords(FILLER.matcher(pattern).replaceAll(""));
        Random random = new Random(pattern.hashCode());
        int number = patterns++;
        for (int i = 0; i < times * PER_PATTERN; i++) {
            String text = vary(expand(pattern, random), random);
            int voice = random.nextInt(4);
            String speaker = voice == 0 ? pick(fill("name"), random) + ": " : voice == 1 ? "user: " : "";
            examples.add(new Example(number, text, speaker + text, labels));
        }
    }

    private List<String> fill(String name) {
        return Objects.requireNonNull(fillers.get(name), name);
    }

    private String expand(String pattern, Random random) {
        String text = CHOICE.matcher(pattern)
                .replaceAll(choice ->
                        Matcher.quoteReplacement(pick(List.of(choice.group(1).split("\\|", -1)), random)));
        while (FILLER.matcher(text).find()) {
            text = FILLER.matcher(text)
                    .replaceAll(filler -> Matcher.quoteReplacement(pick(fill(filler.group(1)), random)));
        }
        text = text.replaceAll(" +", " ").replaceAll(" (?=[.,?:'])", "").strip();
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** People open and close with a flourish, and drop the "I", the capitals and the stop. */
    private String vary(String sentence, Random random) {
        String text = sentence;
        if (random.nextInt(10) == 0 && text.matches("I [a-z]+ed .*")) {
            text = Character.toUpperCase(text.charAt(2)) + text.substring(3);
        }
        if (random.nextInt(6) == 0 && text.endsWith(".")) {
            text = text.substring(0, text.length() - 1) + ", " + pick(fill("tail"), random) + ".";
        }
        if (random.nextInt(7) == 0) {
            boolean word = vocabulary.contains(Features.hash(text.split(" ", 2)[0])) && !text.matches("I\\b.*");
            text = pick(fill("opener"), random) + " "
                    + (word ? Character.toLowerCase(text.charAt(0)) + text.substring(1) : text);
        }
        return random.nextInt(6) == 0 ? text.toLowerCase(Locale.ROOT).replaceAll("[.?]$", "") : text;
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
