package dev.larch.onnx;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Packs whole sentences into pieces of a limited number of tokens. Joined, the pieces equal the text. */
final class Splitter {
    /** Where to cut, from the best place to the worst: after a sentence or line, a word, a punctuation mark. */
    private static final List<Pattern> ENDS = List.of(
            Pattern.compile("(?U)[.!?…؟।][\"')\\]”’»]{0,3}\\s++|[。！？][」』”）]?\\s*+|\\n\\s*+"),
            Pattern.compile("(?U)\\s++"),
            Pattern.compile("\\p{P}"));

    private final Tokenizer tokenizer;
    private final int limit;
    private final List<String> pieces = new ArrayList<>();
    private final StringBuilder open = new StringBuilder();
    private int openTokens;

    Splitter(Tokenizer tokenizer, int limit) {
        this.tokenizer = tokenizer;
        this.limit = limit;
    }

    List<String> split(String text) {
        add(text, 0);
        pieces.add(open.toString());
        return List.copyOf(pieces);
    }

    private void add(String part, int level) {
        int tokens = tokenizer.encode(part).length;
        if (tokens <= limit) {
            append(part, tokens);
        } else if (level < ENDS.size()) {
            addCut(part, level);
        } else {
            int middle = part.offsetByCodePoints(0, part.codePointCount(0, part.length()) / 2);
            add(part.substring(0, middle), level);
            add(part.substring(middle), level);
        }
    }

    private void addCut(String part, int level) {
        int from = 0;
        for (Matcher end = ENDS.get(level).matcher(part); end.find(); from = end.end()) {
            add(part.substring(from, end.end()), level + 1);
        }
        add(part.substring(from), level + 1);
    }

    private void append(String part, int tokens) {
        if (openTokens + tokens > limit) {
            pieces.add(open.toString());
            open.setLength(0);
            openTokens = 0;
        }
        open.append(part);
        openTokens += tokens;
    }
}
