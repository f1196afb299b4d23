package dev.larch.importers.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Derives ids from content, so that the same record gets the same id in a later, longer or renamed export. Equal
 * records are told apart by how many came before them.
 */
final class ContentIds {
    /** Bounds the heap. Past it the counting starts again, under a number that keeps the ids distinct. */
    private static final int REMEMBERED = 1_000_000;

    private final MessageDigest digest = DigestUtils.getSha256Digest();
    private final Long2IntOpenHashMap seen = new Long2IntOpenHashMap();
    private int round;

    /** Counts from the start, so that a file's ids do not depend on the files that are imported with it. */
    void startFile() {
        seen.clear();
        round = 0;
    }

    /** The id of the next record with this content. */
    String next(String... content) {
        String first = of(content);
        int earlier = count(first);
        return earlier == 0 && round == 0 ? first : of(first, round + "." + earlier);
    }

    /** Whether a record in this file had this id already. */
    boolean repeats(String space, String givenId) {
        return count(of(space, givenId)) > 0;
    }

    private int count(String id) {
        if (seen.size() == REMEMBERED) {
            seen.clear();
            round++;
        }
        return seen.addTo(HexFormat.fromHexDigitsToLong(id, 0, 16), 1);
    }

    /** The same id for the same parts, of 80 bits. */
    String of(String... parts) {
        for (String part : parts) {
            byte[] bytes = Normalizer.normalize(part.replace('\u00a0', ' '), Normalizer.Form.NFC)
                    .getBytes(UTF_8);
            digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, bytes.length));
            digest.update(bytes);
        }
        return HexFormat.of().formatHex(digest.digest(), 0, 10);
    }
}
