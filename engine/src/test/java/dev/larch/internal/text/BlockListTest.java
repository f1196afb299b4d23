package dev.larch.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlockListTest {
    private final Random random = new Random(1);
    private final IntArrayList plain = new IntArrayList();
    private BlockList list = new BlockList();

    @Test
    void itAgreesWithOneArrayAsItGrowsShrinksAndIsReadBack() throws IOException {
        for (int round = 0; round < 6; round++) {
            int last = plain.isEmpty() ? 0 : plain.topInt();
            IntStream.rangeClosed(1, 2_500).forEach(step -> insert(last + 8 * step));
            random.ints(2_000, 0, plain.topInt()).forEach(this::insert);
            compare();
            // A run, so that whole blocks go, and once everything.
            int from = round == 3 ? 0 : random.nextInt(plain.size() - 2_200);
            IntStream.range(0, round == 3 ? plain.size() : 2_200).forEach(unused -> remove(from));
            IntStream.range(0, plain.size() / 3).forEach(unused -> remove(random.nextInt(plain.size())));
            compare();
            if (round % 2 == 1) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                list.writeTo(new DataOutputStream(bytes));
                list = new BlockList();
                list.readFrom(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
                compare();
            }
        }
    }

    private int search(int value, int from) {
        return Arrays.binarySearch(plain.elements(), from, plain.size(), value);
    }

    private void insert(int value) {
        int position = ~search(value, 0);
        if (position >= 0) {
            plain.add(position, value);
            list.insertAt(position, value);
        }
    }

    private void remove(int position) {
        plain.removeInt(position);
        list.removeAt(position);
    }

    private void compare() {
        assertThat(IntStream.range(0, list.size()).map(list::get).toArray()).isEqualTo(plain.toIntArray());
        for (int i = 0; i < 500; i++) {
            int from = i % 2 * random.nextInt(plain.size() + 1);
            int value = random.nextInt(plain.isEmpty() ? 1 : plain.topInt() + 100);
            int found = search(value, from);
            assertThat(list.firstAtLeast(value, from)).isEqualTo(found < 0 ? ~found : found);
        }
    }
}
