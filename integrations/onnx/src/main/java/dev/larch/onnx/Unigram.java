package dev.larch.onnx;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** SentencePiece's Unigram tokenizer, as XLM-RoBERTa has it: each word is cut into its most likely known pieces. */
final class Unigram implements Tokenizer {
    /** How much less likely than the rarest piece an unknown character is, as a logarithm. */
    private static final double UNKNOWN_PENALTY = 10;

    private static final char SPACE = '▁';
    private static final Pattern WHITE_SPACE = Pattern.compile("(?U)\\s+");

    private final Map<String, Integer> ids;
    private final double[] scores;
    private final int unknown;
    private final double unknownScore;
    private final int longestPiece;
    private final UnaryOperator<String> normalizer;
    private final boolean splitsAtWhiteSpace;
    private final Frame frame;

    Unigram(Settings file) {
        Settings model = file.section("model");
        if (model.flag("byte_fallback", false)) {
            throw file.unsupported("Unigram with byte fallback", "it without");
        }
        List<Object> vocabulary = model.list("vocab", Object.class);
        ids = new HashMap<>(2 * vocabulary.size());
        scores = new double[vocabulary.size()];
        int longest = 0;
        for (int id = 0; id < scores.length; id++) {
            if (!(vocabulary.get(id) instanceof List<?> entry
                    && entry.size() == 2
                    && entry.get(0) instanceof String piece
                    && entry.get(1) instanceof Number score)) {
                throw new IllegalArgumentException(file.source() + " should give each Unigram piece with its score.");
            }
            ids.put(piece, id);
            scores[id] = score.doubleValue();
            longest = Math.max(longest, piece.length());
        }
        file.list("added_tokens", Settings.class).stream()
                .filter(token -> token.flag("special", false))
                .forEach(marker -> ids.remove(marker.text("content", "")));
        longestPiece = longest;
        unknown = model.number("unk_id");
        unknownScore = Arrays.stream(scores).min().orElse(0) - UNKNOWN_PENALTY;
        normalizer = Normalizers.of(file.section("normalizer"));
        splitsAtWhiteSpace = splitsAtWhiteSpace(file.section("pre_tokenizer"));
        frame = Frame.of(file);
    }

    private static boolean splitsAtWhiteSpace(Settings splitter) {
        List<Settings> steps =
                splitter.has("pretokenizers") ? splitter.list("pretokenizers", Settings.class) : List.of(splitter);
        List<String> types =
                steps.stream().map(step -> step.text("type", "none")).toList();
        boolean known = types.equals(List.of("Metaspace")) || types.equals(List.of("WhitespaceSplit", "Metaspace"));
        if (!known || !marksEveryWord(steps.get(steps.size() - 1))) {
            throw splitter.unsupported(
                    "Unigram with the pre-tokenizers " + types, "a Metaspace that splits and puts ▁ before each word");
        }
        return steps.size() == 2;
    }

    private static boolean marksEveryWord(Settings metaspace) {
        return metaspace.text("replacement", "").equals(String.valueOf(SPACE))
                && metaspace.flag("add_prefix_space", true)
                && metaspace.flag("split", true)
                && metaspace.text("prepend_scheme", "always").equals("always");
    }

    @Override
    public Frame frame() {
        return frame;
    }

    @Override
    public int[] encode(String text) {
        IntStream.Builder tokens = IntStream.builder();
        String normal = normalizer.apply(text);
        for (String part : splitsAtWhiteSpace ? WHITE_SPACE.split(normal, -1) : new String[] {normal}) {
            String words = part.replace(' ', SPACE);
            words = words.isEmpty() || words.charAt(0) == SPACE ? words : SPACE + words;
            for (int from = 0, to; from < words.length(); from = to) {
                int next = words.indexOf(SPACE, from + 1);
                to = next < 0 ? words.length() : next;
                addWord(words.substring(from, to), tokens);
            }
        }
        return tokens.build().toArray();
    }

    /** Viterbi's algorithm. For each place it keeps the last piece of the best way there. */
    private void addWord(String word, IntStream.Builder tokens) {
        int length = word.length();
        double[] best = new double[length + 1];
        int[] starts = new int[length + 1];
        int[] pieces = new int[length + 1];
        Arrays.fill(best, 1, length + 1, Double.NEGATIVE_INFINITY);
        for (int from = 0, second; from < length; from = second) {
            second = word.offsetByCodePoints(from, 1);
            for (int to = second; to <= Math.min(length, Math.max(second, from + longestPiece)); to++) {
                Integer id = ids.get(word.substring(from, to));
                if (id == null && to > second) {
                    continue;
                }
                double score = best[from] + (id == null ? unknownScore : scores[id]);
                if (score > best[to]) {
                    best[to] = score;
                    starts[to] = from;
                    pieces[to] = id == null ? unknown : id;
                }
            }
        }
        int[] backwards = new int[length];
        int count = 0;
        for (int to = length; to > 0; to = starts[to]) {
            // A run of unknown characters is one token.
            if (pieces[to] != unknown || count == 0 || backwards[count - 1] != unknown) {
                backwards[count++] = pieces[to];
            }
        }
        while (count > 0) {
            tokens.add(backwards[--count]);
        }
    }
}
