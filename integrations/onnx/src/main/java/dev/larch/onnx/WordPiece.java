package dev.larch.onnx;

import java.text.Normalizer;
import java.util.Optional;
import java.util.stream.IntStream;

/** BERT's tokenizer. A marker such as {@code [SEP]} in the text is read as plain text. */
final class WordPiece implements Tokenizer {
    private static final int ABSENT = -1;
    private static final int DECOMPOSED_AT_ONCE = 64;

    private final Settings vocabulary;
    private final String continuation;
    private final int longestWord;
    private final int unknown;
    private final Frame frame;
    private final boolean lowerCase;
    private final boolean stripAccents;
    private final boolean splitIdeographs;

    WordPiece(Settings file) {
        Settings model = file.section("model");
        Settings normalizer = file.section("normalizer");
        String type = normalizer.text("type", "BertNormalizer");
        if (!type.equals("BertNormalizer")) {
            throw file.unsupported("WordPiece with the normalizer " + type, "it with BertNormalizer");
        }
        vocabulary = model.section("vocab");
        continuation = model.text("continuing_subword_prefix", "##");
        longestWord = model.number("max_input_chars_per_word", 100);
        unknown = vocabulary.number(model.text("unk_token", "[UNK]"));
        frame = Frame.of(file);
        lowerCase = normalizer.flag("lowercase", false);
        stripAccents = normalizer.flag("strip_accents", lowerCase);
        splitIdeographs = normalizer.flag("handle_chinese_chars", true);
    }

    @Override
    public Frame frame() {
        return frame;
    }

    /** The frame of {@code [CLS]} and {@code [SEP]}, if the vocabulary has them. */
    Optional<Frame> bertFrame() {
        return Frame.ofBert(vocabulary);
    }

    @Override
    public int[] encode(String text) {
        IntStream.Builder ids = IntStream.builder();
        StringBuilder word = new StringBuilder();
        String decomposed = stripAccents ? decompose(text) : text;
        for (int i = 0; i < decomposed.length(); ) {
            int c = decomposed.codePointAt(i);
            i += Character.charCount(c);
            if (c == '\t' || c == '\n' || c == '\r' || Character.isSpaceChar(c)) {
                endWord(word, ids);
            } else if (isPunctuation(c) || (splitIdeographs && isIdeograph(c))) {
                endWord(word, ids);
                endWord(word.appendCodePoint(c), ids);
            } else if (!isDropped(c)) {
                word.appendCodePoint(lowerCase ? Character.toLowerCase(c) : c);
            }
        }
        endWord(word, ids);
        return ids.build().toArray();
    }

    /** The JDK sorts a run of marks in quadratic time. They are dropped afterwards, so a run may be cut anywhere. */
    private static String decompose(String text) {
        StringBuilder decomposed = new StringBuilder(text.length());
        for (int from = 0; from < text.length(); ) {
            int to = Math.min(text.length(), from + DECOMPOSED_AT_ONCE);
            to += to < text.length() && Character.isLowSurrogate(text.charAt(to)) ? 1 : 0;
            decomposed.append(Normalizer.normalize(text.substring(from, to), Normalizer.Form.NFD));
            from = to;
        }
        return decomposed.toString();
    }

    private void endWord(StringBuilder word, IntStream.Builder ids) {
        if (!word.isEmpty()) {
            addWord(word.toString(), ids);
            word.setLength(0);
        }
    }

    /** Takes the longest known piece again and again. A word with any unknown part is unknown as a whole. */
    private void addWord(String word, IntStream.Builder ids) {
        if (word.codePointCount(0, word.length()) > longestWord) {
            ids.add(unknown);
            return;
        }
        int[] pieces = new int[word.length()];
        int count = 0;
        int start = 0;
        int end = word.length();
        while (start < end) {
            int id = vocabulary.number((start == 0 ? "" : continuation) + word.substring(start, end), ABSENT);
            if (id == ABSENT) {
                end--;
            } else {
                pieces[count++] = id;
                start = end;
                end = word.length();
            }
        }
        if (start < word.length()) {
            ids.add(unknown);
            return;
        }
        for (int i = 0; i < count; i++) {
            ids.add(pieces[i]);
        }
    }

    private boolean isDropped(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL, Character.FORMAT, Character.PRIVATE_USE, Character.SURROGATE -> true;
            case Character.NON_SPACING_MARK -> stripAccents;
            default -> c == 0xFFFD;
        };
    }

    private static boolean isPunctuation(int c) {
        if (c < 0x7F) {
            return c > ' ' && !Character.isLetterOrDigit(c);
        }
        return switch (Character.getType(c)) {
            case Character.CONNECTOR_PUNCTUATION,
                    Character.DASH_PUNCTUATION,
                    Character.START_PUNCTUATION,
                    Character.END_PUNCTUATION,
                    Character.INITIAL_QUOTE_PUNCTUATION,
                    Character.FINAL_QUOTE_PUNCTUATION,
                    Character.OTHER_PUNCTUATION -> true;
            default -> false;
        };
    }

    /** The blocks that BERT was trained with, which are fewer than {@link Character#isIdeographic}'s. */
    private static boolean isIdeograph(int c) {
        return (c >= 0x3400 && c <= 0x4DBF)
                || (c >= 0x4E00 && c <= 0x9FFF)
                || (c >= 0xF900 && c <= 0xFAFF)
                || (c >= 0x20000 && c <= 0x2A6DF)
                || (c >= 0x2A700 && c <= 0x2CEAF)
                || (c >= 0x2F800 && c <= 0x2FA1F);
    }
}
