package dev.larch.internal.persistence;

import java.util.Arrays;
import java.util.Random;

/** What failing disks and careless copies do to a file. */
public final class Damage {
    private Damage() {}

    /** Returns a copy with one to three faults: a flipped bit, a zeroed, garbled or misplaced run, or a new length. */
    public static byte[] any(byte[] sound, Random random) {
        byte[] bytes = sound.clone();
        for (int left = 1 + random.nextInt(3); left > 0 && bytes.length > 0; left--) {
            int at = random.nextInt(bytes.length);
            byte[] run = new byte[1 + random.nextInt(Math.min(200, bytes.length - at))];
            switch (random.nextInt(5)) {
                case 0 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
                case 1 -> System.arraycopy(run, 0, bytes, at, run.length);
                case 2 -> {
                    random.nextBytes(run);
                    System.arraycopy(run, 0, bytes, at, run.length);
                }
                case 3 -> System.arraycopy(bytes, random.nextInt(bytes.length - run.length + 1), bytes, at, run.length);
                default -> bytes = Arrays.copyOf(bytes, at + random.nextInt(200));
            }
        }
        return bytes;
    }
}
