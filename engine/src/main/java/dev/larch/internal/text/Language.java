package dev.larch.internal.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.StopwordAnalyzerBase;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.bg.BulgarianAnalyzer;
import org.apache.lucene.analysis.bn.BengaliAnalyzer;
import org.apache.lucene.analysis.cz.CzechAnalyzer;
import org.apache.lucene.analysis.da.DanishAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.el.GreekAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.fa.PersianAnalyzer;
import org.apache.lucene.analysis.fi.FinnishAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.hu.HungarianAnalyzer;
import org.apache.lucene.analysis.hy.ArmenianAnalyzer;
import org.apache.lucene.analysis.id.IndonesianAnalyzer;
import org.apache.lucene.analysis.it.ItalianAnalyzer;
import org.apache.lucene.analysis.nl.DutchAnalyzer;
import org.apache.lucene.analysis.no.NorwegianAnalyzer;
import org.apache.lucene.analysis.pt.PortugueseAnalyzer;
import org.apache.lucene.analysis.ro.RomanianAnalyzer;
import org.apache.lucene.analysis.ru.RussianAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.sv.SwedishAnalyzer;
import org.apache.lucene.analysis.ta.TamilAnalyzer;
import org.apache.lucene.analysis.th.ThaiAnalyzer;
import org.apache.lucene.analysis.th.ThaiTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;
import org.jspecify.annotations.Nullable;

/**
 * A language beside English that Lucene has an analyzer for. Its stems are indexed beside a text's {@link Terms}, and
 * never in their place: a short text often does not show its language, and must still be found by its words.
 */
@SuppressWarnings("ImmutableEnumChecker") // An analyzer is made on first use.
public enum Language {
    GERMAN(UnicodeScript.LATIN, "ßäöü"),
    SPANISH(UnicodeScript.LATIN, "ñáíóú"),
    FRENCH(UnicodeScript.LATIN, "èêçùœ"),
    ITALIAN(UnicodeScript.LATIN, "àòìè"),
    PORTUGUESE(UnicodeScript.LATIN, "ãõç"),
    DUTCH(UnicodeScript.LATIN, ""),
    SWEDISH(UnicodeScript.LATIN, "åäö"),
    DANISH(UnicodeScript.LATIN, "åæø"),
    NORWEGIAN(UnicodeScript.LATIN, "åæø"),
    FINNISH(UnicodeScript.LATIN, "äö"),
    HUNGARIAN(UnicodeScript.LATIN, "őű"),
    ROMANIAN(UnicodeScript.LATIN, "șțţăî"),
    CZECH(UnicodeScript.LATIN, "řěů"),
    TURKISH(UnicodeScript.LATIN, "ığş"),
    INDONESIAN(UnicodeScript.LATIN, ""),
    VIETNAMESE(UnicodeScript.LATIN, "đơưạảấầậếềểệịọốồộớờợụủứừữự"),
    RUSSIAN(UnicodeScript.CYRILLIC, "ыэё"),
    BULGARIAN(UnicodeScript.CYRILLIC, "ъ"),
    GREEK(UnicodeScript.GREEK, ""),
    ARABIC(UnicodeScript.ARABIC, "ةي"),
    PERSIAN(UnicodeScript.ARABIC, "پچژگی"),
    HINDI(UnicodeScript.DEVANAGARI, ""),
    BENGALI(UnicodeScript.BENGALI, ""),
    ARMENIAN(UnicodeScript.ARMENIAN, ""),
    TAMIL(UnicodeScript.TAMIL, ""),
    THAI(UnicodeScript.THAI, ""),
    ;

    /** Vietnamese has no endings. Its stems keep the accents, which tell its short words apart. */
    private static final String VIETNAMESE_STOP_WORDS =
            "là của và có không được những các trong tôi này đã cho với một ở để gì nào khi thì mà đó bao nhiêu sẽ rất";

    final UnicodeScript script;

    /** Letters that few other languages of its script have. */
    final String letters;

    /** A term that no word gives, under which the index lists the leaves in this language. */
    final String marker = " " + name();

    private volatile @Nullable Analyzer analyzer;

    Language(UnicodeScript script, String letters) {
        this.script = script;
        this.letters = letters;
    }

    /** The stems of a text's words, without the language's stop words. */
    List<Word> stems(String text) {
        List<Word> stems = new ArrayList<>();
        try (TokenStream tokens = analyzer().tokenStream("", text)) {
            CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
            OffsetAttribute offset = tokens.addAttribute(OffsetAttribute.class);
            tokens.reset();
            while (tokens.incrementToken()) {
                if (!term.isEmpty()) {
                    stems.add(new Word(term.toString(), offset.startOffset(), offset.endOffset()));
                }
            }
            tokens.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return stems;
    }

    /** Only the Dutch analyzer does not give its own. */
    CharArraySet stopWords() {
        return analyzer() instanceof StopwordAnalyzerBase base
                ? base.getStopwordSet()
                : DutchAnalyzer.getDefaultStopSet();
    }

    private Analyzer analyzer() {
        Analyzer made = analyzer;
        if (made == null) {
            made = newAnalyzer();
            analyzer = made;
        }
        return made;
    }

    private Analyzer newAnalyzer() {
        return switch (this) {
            case GERMAN -> new GermanAnalyzer();
            case SPANISH -> new SpanishAnalyzer();
            case FRENCH -> new FrenchAnalyzer();
            case ITALIAN -> new ItalianAnalyzer();
            case PORTUGUESE -> new PortugueseAnalyzer();
            case DUTCH -> new DutchAnalyzer();
            case SWEDISH -> new SwedishAnalyzer();
            case DANISH -> new DanishAnalyzer();
            case NORWEGIAN -> new NorwegianAnalyzer();
            case FINNISH -> new FinnishAnalyzer();
            case HUNGARIAN -> new HungarianAnalyzer();
            case ROMANIAN -> new RomanianAnalyzer();
            case CZECH -> new CzechAnalyzer();
            case TURKISH -> new TurkishAnalyzer();
            case INDONESIAN -> new IndonesianAnalyzer();
            case RUSSIAN -> new RussianAnalyzer();
            case BULGARIAN -> new BulgarianAnalyzer();
            case GREEK -> new GreekAnalyzer();
            case ARABIC -> new ArabicAnalyzer();
            case PERSIAN -> new PersianAnalyzer();
            case HINDI -> new HindiAnalyzer();
            case BENGALI -> new BengaliAnalyzer();
            case ARMENIAN -> new ArmenianAnalyzer();
            case TAMIL -> new TamilAnalyzer();
            // A runtime without the JDK's locale data has no Thai dictionary.
            case THAI -> ThaiTokenizer.DBBI_AVAILABLE ? new ThaiAnalyzer() : new StandardAnalyzer();
            case VIETNAMESE ->
                new StandardAnalyzer(new CharArraySet(List.of(VIETNAMESE_STOP_WORDS.split(" ", -1)), false));
        };
    }
}
