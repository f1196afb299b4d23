package dev.larch.importers.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's text, whatever its encoding, with line feeds for line ends and no byte-order mark. It waits for no more
 * bytes than one character needs.
 *
 * <p>Without a mark, the choice between UTF-8 and Windows-1252 is put off until the first byte outside ASCII.
 */
final class Decoder extends Reader {
    private static final int WINDOW = 1 << 16;
    private static final Charset WINDOWS = Charset.forName("windows-1252");

    private final Source source;
    private final Consumer<String> notes;
    private final ByteBuffer bytes = ByteBuffer.allocate(WINDOW).flip();
    private final CharBuffer chars = CharBuffer.allocate(WINDOW).flip();
    private CharsetDecoder decoder;
    private boolean decided;
    private boolean ended;
    private char previous = '\n';
    private long line = 1;

    Decoder(Source source, @Nullable Charset given, Consumer<String> notes) throws IOException {
        this.source = source;
        this.notes = notes;
        do {
            fill();
        } while (!ended && bytes.remaining() < (source.live() ? 2 : 512));
        Charset charset = marked();
        if (charset == null) {
            charset = given != null ? given : unmarked();
        }
        decided = charset != null;
        decoder = (charset != null ? charset : StandardCharsets.US_ASCII).newDecoder();
    }

    private @Nullable Charset marked() {
        if (startsWith(0xff, 0xfe, 0, 0)) {
            return Charset.forName("UTF-32LE");
        }
        if (startsWith(0, 0, 0xfe, 0xff)) {
            return Charset.forName("UTF-32BE");
        }
        if (startsWith(0xff, 0xfe) || startsWith(0xfe, 0xff)) {
            return StandardCharsets.UTF_16;
        }
        return startsWith(0xef, 0xbb, 0xbf) ? UTF_8 : null;
    }

    /** UTF-16 shows in the zeros beside every ASCII character. Other control bytes mean that this is not text. */
    private @Nullable Charset unmarked() {
        int length = Math.min(bytes.remaining(), 4096);
        int[] zeros = new int[2];
        int controls = 0;
        for (int i = 0; i < length; i++) {
            byte b = bytes.get(i);
            zeros[i % 2] += b == 0 ? 1 : 0;
            controls += b >= 0 && b < ' ' && b != 0x1b && !Character.isWhitespace(b) ? 1 : 0;
        }
        int most = Math.max(zeros[0], zeros[1]);
        if (most > 1 && most * 20 > length && Math.min(zeros[0], zeros[1]) * 4 < most) {
            return zeros[0] > zeros[1] ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
        }
        if (startsWith('%', 'P', 'D', 'F', '-') || (controls > 3 && controls * 20 > length)) {
            throw new Malformed(source.name(), "This is not a text file. Save it as text, CSV or JSON.");
        }
        return null;
    }

    private boolean startsWith(int... prefix) {
        return bytes.remaining() >= prefix.length
                && IntStream.range(0, prefix.length).allMatch(i -> (bytes.get(i) & 0xff) == prefix[i]);
    }

    private void fill() throws IOException {
        bytes.compact();
        int count = source.bytes().read(bytes.array(), bytes.position(), bytes.remaining());
        ended = count < 0;
        bytes.position(bytes.position() + Math.max(count, 0)).flip();
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = 0;
        while (count == 0 && length > 0) {
            if (!chars.hasRemaining() && !decode()) {
                return -1;
            }
            while (chars.hasRemaining() && count < length) {
                char c = chars.get();
                // Files that were joined have a mark at the start of each part.
                boolean mark = c == '\uFEFF' && (previous == '\n' || previous == '\r');
                if (!mark && !(c == '\n' && previous == '\r')) {
                    line += c == '\r' || c == '\n' ? 1 : 0;
                    buffer[offset + count++] = c == '\r' ? '\n' : c;
                }
                previous = c;
            }
        }
        return count;
    }

    private boolean decode() throws IOException {
        while (true) {
            CoderResult result = decoder.decode(bytes, chars.clear(), ended);
            if (chars.flip().hasRemaining()) {
                return true;
            }
            if (result.isError()) {
                if (decided) {
                    throw undecodable("These bytes are not valid " + decoder.charset() + ".");
                }
                decide();
            } else if (ended) {
                return false;
            } else {
                fill();
            }
        }
    }

    private void decide() throws IOException {
        while (!ended && bytes.remaining() < (source.live() ? 2 : WINDOW / 2)) {
            fill();
        }
        long valid = outsideAscii(CodingErrorAction.IGNORE);
        long invalid = outsideAscii(CodingErrorAction.REPLACE) - valid;
        boolean windows = invalid > valid;
        if (windows && isAnotherScript()) {
            throw undecodable("This text is neither UTF-8 nor Windows-1252.");
        }
        if (windows) {
            notes.accept("Text that is not UTF-8 was read as Windows-1252; --encoding names another encoding.");
        }
        decoder = (windows ? WINDOWS : UTF_8).newDecoder();
        decided = true;
    }

    private long outsideAscii(CodingErrorAction onInvalid) {
        CharBuffer trial = CharBuffer.allocate(WINDOW);
        UTF_8.newDecoder().onMalformedInput(onInvalid).decode(bytes.duplicate(), trial, ended);
        return trial.flip().chars().filter(c -> c > 0x7f).count();
    }

    /** Accented letters stand among ASCII ones, while Cyrillic, Greek or Chinese in an old encoding comes in runs. */
    private boolean isAnotherScript() {
        int high = 0;
        int inRuns = 0;
        int run = 0;
        for (int i = bytes.position(); i < bytes.limit(); i++) {
            run = bytes.get(i) < 0 ? run + 1 : 0;
            high += run > 0 ? 1 : 0;
            inRuns += run >= 3 && bytes.get(i) != bytes.get(i - 1) ? 1 : 0;
        }
        return inRuns > 1 && inRuns * 5 > high;
    }

    private Malformed undecodable(String cause) {
        return new Malformed(
                source.name(), line, cause + " Save the file as UTF-8, or name its encoding with --encoding.");
    }

    /** The stream belongs to whoever opened it. */
    @Override
    public void close() {}
}
