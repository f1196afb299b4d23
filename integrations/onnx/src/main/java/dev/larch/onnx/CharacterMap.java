package dev.larch.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * SentencePiece's compiled table of replacements, which is NFKC with a few changes. Its bytes are the length of a
 * double-array trie over UTF-8, that trie in 32-bit units, and the replacements, each ended by a zero.
 */
final class CharacterMap {
    private static final Pattern GRAPHEME = Pattern.compile("\\X");

    /** Hugging Face looks up a letter with its marks as a whole only below this many bytes, and ids must agree. */
    private static final int WHOLE_BELOW = 6;

    private final int[] units;
    private final byte[] replacements;

    CharacterMap(Settings step) {
        ByteBuffer table = ByteBuffer.wrap(Base64.getDecoder().decode(step.text("precompiled_charsmap", "")))
                .order(ByteOrder.LITTLE_ENDIAN);
        int size = table.remaining() < Integer.BYTES ? 0 : table.getInt();
        if (size < Integer.BYTES || size > table.remaining()) {
            throw new IllegalArgumentException(step.source() + " has a precompiled_charsmap that is cut short.");
        }
        units = new int[size / Integer.BYTES];
        table.asIntBuffer().get(units);
        replacements = Arrays.copyOfRange(table.array(), Integer.BYTES + size, table.limit());
    }

    String apply(String text) {
        StringBuilder normal = new StringBuilder(text.length());
        for (Matcher graphemes = GRAPHEME.matcher(text); graphemes.find(); ) {
            String grapheme = graphemes.group();
            byte[] bytes = grapheme.getBytes(UTF_8);
            String whole = bytes.length < WHOLE_BELOW ? replacement(bytes) : null;
            if (whole != null || grapheme.length() == 1) {
                normal.append(whole != null ? whole : grapheme);
            } else {
                grapheme.codePoints()
                        .mapToObj(Character::toString)
                        .forEach(one ->
                                normal.append(Objects.requireNonNullElse(replacement(one.getBytes(UTF_8)), one)));
            }
        }
        return normal.toString();
    }

    /** The replacement for the shortest start of the key that has one. */
    private @Nullable String replacement(byte[] key) {
        int node = offset(units[0]);
        for (byte next : key) {
            int label = Byte.toUnsignedInt(next);
            node ^= label;
            if (label == 0 || node >= units.length || (units[node] & 0x8000_00FF) != label) {
                return null;
            }
            boolean ends = (units[node] & 0x100) != 0;
            node ^= offset(units[node]);
            if (ends) {
                int from = units[node] & 0x7FFF_FFFF;
                int to = from;
                while (replacements[to] != 0) {
                    to++;
                }
                return new String(replacements, from, to - from, UTF_8);
            }
        }
        return null;
    }

    private static int offset(int unit) {
        return (unit >>> 10) << ((unit & 0x200) >>> 6);
    }
}
