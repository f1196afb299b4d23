package dev.larch.importers.pass;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.Memory;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Derives ids from content, so that the same record gets the same id in a later, longer or renamed export. Equal
 * records are told apart by how many came before them.
 */
public final class ContentIds {
    /** Bounds the heap. Past it the counting starts again, under a number that keeps the ids distinct. */
    private static final int REMEMBERED = 1_000_000;

    private static final Pattern ROW_NUMBER = Pattern.compile("\\D{0,8}\\d{1,9}");
    private static final Pattern MANY_MARKS = Pattern.compile("\\p{M}{1,64}+");

    private final MessageDigest digest = DigestUtils.getSha256Digest();
    private final Long2IntOpenHashMap seen = new Long2IntOpenHashMap();
    private final Long2LongOpenHashMap claims = new Long2LongOpenHashMap();
    private int round;
    private int file;

    /** Whether an id was used before in this import, for something else. */
    public enum Claim {
        FREE,
        HELD_BY_THIS_FILE,
        HELD_BY_ANOTHER_FILE
    }

    /** Counts from the start, so that a file's ids do not depend on the files that are imported with it. */
    void startFile() {
        seen.clear();
        round = 0;
        file++;
    }

    /** The id of the next record with this content. */
    public String next(String... content) {
        String first = of(content);
        int earlier = count(first);
        return earlier == 0 && round == 0 ? first : of(first, round + "." + earlier);
    }

    public boolean isFirst(String... content) {
        return count(of(content)) == 0;
    }

    /** Whether an id may be no more than a count, which the next file starts again. */
    public static boolean isRowNumber(String id) {
        return ROW_NUMBER.matcher(id).matches();
    }

    public Claim claim(Memory memory) {
        return claim(
                memory.id(),
                Objects.hash(
                        memory.text(), memory.speaker(), memory.session(), memory.hasTime() ? memory.time() : null));
    }

    /** The id goes to the first content that asks for it, which is told by a hash code. */
    public Claim claim(String id, int content) {
        if (claims.size() == REMEMBERED) {
            claims.clear();
        }
        long mine = (long) file << 32 | Integer.toUnsignedLong(content);
        long holder = claims.computeIfAbsent(HexFormat.fromHexDigitsToLong(of(id), 0, 16), (long key) -> mine);
        return (int) holder == content
                ? Claim.FREE
                : holder >>> 32 == file ? Claim.HELD_BY_THIS_FILE : Claim.HELD_BY_ANOTHER_FILE;
    }

    /** A text with its accents composed and plain spaces. Sorting a run of marks is quadratic, so a long one is cut. */
    public static String composed(String text) {
        String spaced = text.replace('\u00a0', ' ');
        StringBuilder composed = new StringBuilder(text.length());
        int from = 0;
        for (Matcher marks = MANY_MARKS.matcher(spaced); marks.find(); ) {
            if (marks.end() - marks.start() >= 64) {
                composed.append(Normalizer.normalize(spaced.substring(from, marks.end()), Normalizer.Form.NFC));
                from = marks.end();
            }
        }
        return composed.append(Normalizer.normalize(spaced.substring(from), Normalizer.Form.NFC))
                .toString();
    }

    private int count(String id) {
        if (seen.size() == REMEMBERED) {
            seen.clear();
            round++;
        }
        return seen.addTo(HexFormat.fromHexDigitsToLong(id, 0, 16), 1);
    }

    /** The same id for the same parts, of 80 bits. */
    public String of(String... parts) {
        for (String part : parts) {
            byte[] bytes = composed(part).getBytes(UTF_8);
            digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, bytes.length));
            digest.update(bytes);
        }
        return HexFormat.of().formatHex(digest.digest(), 0, 10);
    }
}
