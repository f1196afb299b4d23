package dev.larch.internal.text;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.cjk.CJKWidthFilter;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import org.tartarus.snowball.ext.EnglishStemmer;

/** One chain of Lucene filters, for one thread at a time. It uses only what Lucene 9 and 10 have in common. */
final class Analysis {
    private static final String UNSPACED = StandardTokenizer.TOKEN_TYPES[StandardTokenizer.SOUTHEAST_ASIAN];
    private static final int CJK =
            CJKBigramFilter.HAN | CJKBigramFilter.HIRAGANA | CJKBigramFilter.KATAKANA | CJKBigramFilter.HANGUL;

    private final StandardTokenizer tokenizer = new StandardTokenizer();
    private final CharTermAttribute term = tokenizer.addAttribute(CharTermAttribute.class);
    private final OffsetAttribute offset = tokenizer.addAttribute(OffsetAttribute.class);
    private final TypeAttribute type = tokenizer.addAttribute(TypeAttribute.class);
    private final TokenStream stream;

    /** The text that is being read; none is kept between calls. */
    private String reading = "";

    Analysis() {
        // Single characters are terms too: many Chinese words have only one.
        TokenStream split = new CJKBigramFilter(new Particles(new CJKWidthFilter(new Signs(tokenizer))), CJK, true);
        split = new StopFilter(split, Particles.STANDING_ALONE);
        TokenStream folded = new LowerCaseFilter(new ASCIIFoldingFilter(new Unaccented(split)));
        TokenStream content = new StopFilter(new EnglishPossessiveFilter(folded), English.STOP_WORDS);
        stream = new SnowballFilter(new BaseForms(content), new EnglishStemmer());
    }

    List<Word> words(String text) {
        List<Word> words = new ArrayList<>();
        reading = text;
        tokenizer.setReader(new StringReader(text));
        try (TokenStream tokens = stream) {
            tokens.reset();
            while (tokens.incrementToken()) {
                if (UNSPACED.equals(type.type())) {
                    addPairs(text, offset.startOffset(), offset.endOffset(), words);
                } else if (!term.isEmpty()) {
                    Word word = new Word(term.toString(), offset.startOffset(), offset.endOffset());
                    words.add(word);
                    if (Character.isDigit(term.charAt(0))) {
                        Symbols.addAmount(text, word, words);
                    }
                }
            }
            tokens.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            reading = "";
        }
        return words;
    }

    /** Thai, Lao, Khmer and Burmese arrive as whole phrases. Overlapping pairs find a word inside one. */
    private static void addPairs(String text, int start, int end, List<Word> words) {
        int from = start;
        int to;
        do {
            int second = text.offsetByCodePoints(from, 1);
            to = second < end ? text.offsetByCodePoints(second, 1) : second;
            words.add(new Word(text.substring(from, to), from, to));
            from = second;
        } while (to < end);
    }

    private final class Signs extends TokenFilter {
        Signs(TokenStream input) {
            super(input);
        }

        @Override
        public boolean incrementToken() throws IOException {
            if (!input.incrementToken()) {
                return false;
            }
            String signs = Symbols.suffix(reading, offset.startOffset(), offset.endOffset());
            if (!signs.isEmpty()) {
                term.append(signs);
                offset.setOffset(offset.startOffset(), offset.endOffset() + signs.length());
            }
            return true;
        }
    }

    /** Drops accents that ASCII folding leaves: those of Greek and Cyrillic, and those typed as separate marks. */
    private static final class Unaccented extends TokenFilter {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);

        Unaccented(TokenStream input) {
            super(input);
        }

        @Override
        public boolean incrementToken() throws IOException {
            if (!input.incrementToken()) {
                return false;
            }
            if (!isAscii(term)) {
                String plain = withoutMarks(Normalizer.normalize(term, Normalizer.Form.NFKD));
                term.setEmpty().append(Normalizer.normalize(plain, Normalizer.Form.NFC));
            }
            return true;
        }

        private static boolean isAscii(CharSequence word) {
            for (int i = 0; i < word.length(); i++) {
                if (word.charAt(i) > 127) {
                    return false;
                }
            }
            return true;
        }

        private static String withoutMarks(String word) {
            StringBuilder plain = new StringBuilder(word.length());
            for (int i = 0; i < word.length(); i++) {
                char c = word.charAt(i);
                boolean accent = c >= 0x300 && c <= 0x36F;
                boolean vowelPoint = (c >= 0x5B0 && c <= 0x5BD) || (c >= 0x64B && c <= 0x652);
                if (!accent && !vowelPoint && Character.getType(c) != Character.FORMAT) {
                    plain.append(c == 'ς' ? 'σ' : c);
                }
            }
            return plain.toString();
        }
    }

    private static final class BaseForms extends TokenFilter {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);

        BaseForms(TokenStream input) {
            super(input);
        }

        @Override
        public boolean incrementToken() throws IOException {
            if (!input.incrementToken()) {
                return false;
            }
            String base = English.BASE_FORMS.get(term.buffer(), 0, term.length());
            if (base != null) {
                term.setEmpty().append(base);
            }
            return true;
        }
    }
}
