package dev.larch.internal.persistence.directory;

import dev.larch.internal.persistence.journal.JournalFormat;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;

/**
 * The name of a space's directory: a few plain letters of the space's name, for people, and a hash of all of it. No
 * name can leave the store, hit a reserved word, or meet another on a file system that ignores case.
 */
public record SpaceKey(String text) {
    private static final int LETTERS = 24;
    private static final int HASH_BYTES = 16;
    private static final int HASH_DIGITS = 2 * HASH_BYTES;

    public static SpaceKey of(String space) {
        if (space.length() > JournalFormat.MAX_NAME) {
            throw new IllegalArgumentException(
                    "A space's name has " + space.length() + " characters; the most is " + JournalFormat.MAX_NAME);
        }
        StringBuilder key = new StringBuilder();
        for (int i = 0; i < Math.min(space.length(), LETTERS); i++) {
            char c = Character.toLowerCase(space.charAt(i));
            key.append((c < 128 && Character.isLetterOrDigit(c)) || (c == '-' && i > 0) ? c : '_');
        }
        // UTF-16 by hand, since an encoder would turn all unpaired surrogates into one character.
        ByteBuffer chars = ByteBuffer.allocate(Character.BYTES * space.length());
        chars.asCharBuffer().put(space);
        return new SpaceKey(key.append('-')
                .append(HexFormat.of().formatHex(sha256(chars.array()), 0, HASH_BYTES))
                .toString());
    }

    /** Returns the key that a file's name stands for, if it has the form of one. */
    public static Optional<SpaceKey> parse(Path file) {
        String name = file.getFileName().toString();
        return name.matches("[a-z0-9_-]*-[0-9a-f]{32}") ? Optional.of(new SpaceKey(name)) : Optional.empty();
    }

    /** The readable part, which is the whole name if that is short and plain. */
    String letters() {
        return text.substring(0, text.length() - HASH_DIGITS - 1);
    }

    /** The byte of the lock file that the space's writer holds. */
    long writerSlot() {
        int start = text.length() - HASH_DIGITS;
        return 2 + 2 * HexFormat.fromHexDigitsToLong(text, start, start + 15);
    }

    /** The byte of the lock file that is held by whoever has the saved maps open. */
    public long mapsSlot() {
        return writerSlot() + 1;
    }

    private static byte[] sha256(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-256", e);
        }
    }
}
