package dev.larch.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/** Makes an embedder's id from all that a stored vector depends on, and not from a name, which may change. */
final class Fingerprint {
    private static final int BUFFER = 1 << 20;

    private final MessageDigest digest;

    Fingerprint() {
        this(digest("SHA-256"));
    }

    private Fingerprint(MessageDigest digest) {
        this.digest = digest;
    }

    static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has " + algorithm, e);
        }
    }

    Fingerprint add(Path file) {
        read(file, digest::update);
        return this;
    }

    /** By its CRC, which is ten times as fast: every command that opens a store reads the weights for this. */
    Fingerprint addLarge(Path file) {
        CRC32C sum = new CRC32C();
        read(file, sum::update);
        digest.update(ByteBuffer.allocate(Long.BYTES).putLong(sum.getValue()).flip());
        return this;
    }

    Fingerprint copy() {
        try {
            return new Fingerprint((MessageDigest) digest.clone());
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException("This JVM's SHA-256 cannot be copied", e);
        }
    }

    String id(String choices) {
        return "onnx-" + HexFormat.of().formatHex(digest.digest(choices.getBytes(UTF_8)), 0, 8);
    }

    static void read(Path file, Consumer<ByteBuffer> sink) {
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER);
            while (channel.read(buffer.clear()) >= 0) {
                sink.accept(buffer.flip());
            }
        } catch (IOException e) {
            throw ModelFiles.unreadable(file, e);
        }
    }
}
