package dev.larch.internal.text;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/**
 * Takes the particle off a Korean word, so that "in Seoul" finds Seoul and not "in Busan". Lucene's Korean analyzer
 * would do it with a dictionary of several megabytes.
 */
final class Particles extends TokenFilter {
    /** The particles of Chinese and Japanese, which come out of the bigram filter as terms of their own. */
    static final CharArraySet STANDING_ALONE =
            new CharArraySet(List.of("的 了 吗 嗎 呢 吧 は が を に で の へ では には とは でも にも から まで です ます".split(" ", -1)), false);

    private static final String HANGUL = StandardTokenizer.TOKEN_TYPES[StandardTokenizer.HANGUL];

    /** Longest first. */
    private static final List<String> KOREAN =
            List.of("에서부터 에서는 에서도 에게서 으로는 입니다 이에요 에서 에게 에는 에도 한테 으로 부터 까지 처럼 보다 하고 이랑 은 는 을 를 이 가 에 의 와 과 도 로 만 랑"
                    .split(" ", -1));

    /** The other one-syllable particles also end many nouns of two syllables, which must keep them. */
    private static final String SELDOM_END_NOUNS = "은는을를에";

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final OffsetAttribute offset = addAttribute(OffsetAttribute.class);
    private final TypeAttribute type = addAttribute(TypeAttribute.class);

    Particles(TokenStream input) {
        super(input);
    }

    @Override
    public boolean incrementToken() throws IOException {
        if (!input.incrementToken()) {
            return false;
        }
        if (HANGUL.equals(type.type())) {
            String word = term.toString();
            for (String particle : KOREAN) {
                int shortestStem = particle.length() > 1 || SELDOM_END_NOUNS.contains(particle) ? 1 : 2;
                if (word.endsWith(particle) && word.length() - particle.length() >= shortestStem) {
                    term.setLength(word.length() - particle.length());
                    offset.setOffset(offset.startOffset(), offset.endOffset() - particle.length());
                    break;
                }
            }
        }
        return true;
    }
}
