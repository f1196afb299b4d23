package dev.larch.importers.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file's characters, with line feeds for line ends and no byte-order mark. ICU names the encoding. ASCII gives it
 * nothing to go by, so it is asked about the first window of bytes that holds anything else.
 */
final class Decoder extends Reader {
    private static final int WINDOW = 1 << 16;
    private static final Charset WINDOWS = Charset.forName("windows-1252");
    private static final Pattern LATIN = Pattern.compile("ISO-8859-[129]|windows-125[024]");

    /** A word without one ASCII letter, which no Latin script has. */
    private static final Pattern FOREIGN_WORD = Pattern.compile("(?:([\\xa1-\\xff])(?!\\1)){5}");

    /** Stands for bad bytes until their line is known. No decoder gives half a pair. */
    private static final char INVALID = Character.MIN_LOW_SURROGATE;

    private final InputFile file;
    private final Consumer<String> notes;
    private @Nullable Charset charset;
    private Reader text = Reader.nullReader();
    private char previous = '\n';
    private long line = 1;

    Decoder(InputFile file, @Nullable Charset given, Consumer<String> notes) {
        this.file = file;
        this.charset = given;
        this.notes = notes;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int kept = offset;
        while (kept == offset && length > 0) {
            int count = text.read(buffer, offset, length);
            if (count < 0 && (text instanceof InputStreamReader || !nextWindow())) {
                return -1;
            }
            for (int i = offset; i < offset + count; i++) {
                char c = buffer[i];
                if (c == INVALID && !Character.isHighSurrogate(previous)) {
                    throw undecodable("These bytes are not valid " + charset + ".");
                }
                // Files that were joined have a mark at the start of each part.
                if (!(c == '\uFEFF' && (previous == '\n' || previous == '\r')) && !(c == '\n' && previous == '\r')) {
                    line += c == '\r' || c == '\n' ? 1 : 0;
                    buffer[kept++] = c == '\r' ? '\n' : c;
                }
                previous = c;
            }
        }
        return kept - offset;
    }

    private boolean nextWindow() throws IOException {
        byte[] window = file.next(WINDOW);
        String bytes = new String(window, ISO_8859_1);
        if (charset == null && bytes.chars().allMatch(b -> b > 0 && b < 0x80)) {
            text = new StringReader(bytes);
            return window.length > 0;
        }
        // At the file's end, a space shows that a last accent is not the start of a longer character.
        charset = detect(file.live() || window.length == WINDOW ? bytes : bytes + " ");
        text = new InputStreamReader(
                new SequenceInputStream(new ByteArrayInputStream(window), file.bytes()),
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(INVALID)));
        return true;
    }

    /** ICU gives every guess a confidence of 10, and between code pages it is no guide to a short file. */
    private Charset detect(String bytes) {
        CharsetMatch[] matches =
                new CharsetDetector().setText(bytes.getBytes(ISO_8859_1)).detectAll();
        Charset found = Arrays.stream(matches)
                .filter(match ->
                        match.getName().startsWith("UTF") && match.getConfidence() > (charset == null ? 10 : 99))
                .map(match -> Charset.forName(match.getName()))
                .findFirst()
                .orElse(Objects.requireNonNullElse(charset, WINDOWS));
        long controls =
                bytes.chars().filter(b -> b < '\t' || (b > '\r' && b < 0x1b)).count();
        boolean wide = found.name().contains("UTF-16") || found.name().contains("UTF-32");
        if (bytes.startsWith("%PDF-") || (!wide && controls > 3 && controls * 20 > bytes.length())) {
            throw new MalformedInput(file.name(), "This is not a text file. Save it as text, CSV or JSON.");
        }
        if (charset == null && found.equals(WINDOWS)) {
            if (FOREIGN_WORD.matcher(bytes).find()
                    && (matches.length == 0
                            || !LATIN.matcher(matches[0].getName()).matches())) {
                line += bytes.chars()
                        .takeWhile(b -> b < 0x80)
                        .filter(b -> b == '\n')
                        .count();
                throw undecodable("This text is neither UTF-8 nor Windows-1252.");
            }
            notes.accept("Text that is not UTF-8 was read as Windows-1252; --encoding names another encoding.");
        }
        return found;
    }

    private MalformedInput undecodable(String cause) {
        return new MalformedInput(
                file.name(), line, cause + " Save the file as UTF-8, or name its encoding with --encoding.");
    }

    /** The stream belongs to whoever opened it. */
    @Override
    public void close() {}
}
