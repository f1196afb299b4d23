package dev.larch.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class TermIndexTest {
    private final TermIndex index = new TermIndex();

    @Test
    void rareTermsWeighMore() {
        index.add(0, "Ada", "Bees and more bees make honey.");
        index.add(5, "Bo", "Honey is sweet.");
        assertThat(index.frequency("bee")).isEqualTo(1);
        assertThat(index.postings("bee").count(0)).isEqualTo(2);
        assertThat(index.idf("bee")).isGreaterThan(index.idf("honey"));
        assertThat(index.spokenBy("bo").leaf(0)).isEqualTo(5);
    }

    @Test
    void aRemovedLeafLeavesNoTrace() throws IOException {
        index.add(0, "Ada", "Honey is sweet.");
        double idf = index.idf("honey");
        index.add(1, "Zed", "The password is honey xylophon.");
        index.remove(1, "Zed", "The password is honey xylophon.");
        assertThat(index.idf("honey")).isEqualTo(idf);
        assertThat(index.meanLength()).isEqualTo(2);
        assertThat(new String(bytes(index), StandardCharsets.ISO_8859_1))
                .contains("honey")
                .doesNotContain("xylophon", "zed");
    }

    @Test
    void aCopyReadsBackEqualAndGrowsOn() throws IOException {
        index.add(3, "Ada", "Bees make honey.");
        TermIndex copy = TermIndex.readFrom(new DataInputStream(new ByteArrayInputStream(bytes(index))));
        index.add(4, null, "More honey?");
        copy.add(4, null, "More honey?");
        assertThat(bytes(copy)).isEqualTo(bytes(index));
        assertThat(copy.frequency("honey")).isEqualTo(2);
    }

    @Test
    void leavesMustComeInOrder() {
        index.add(3, "Ada", "Bees");
        assertThatThrownBy(() -> index.add(3, "Ada", "Wasps")).hasMessageContaining("Leaf 3");
    }

    @Test
    void seekingAgreesWithASortedSet() {
        TreeSet<Integer> leaves = new TreeSet<>();
        new Random(2).ints(300, 0, 1_000).forEach(leaves::add);
        leaves.forEach(leaf -> index.add(leaf, null, "bee"));
        Postings postings = index.postings("bee");
        for (int leaf = 0; leaf <= 1_000; leaf++) {
            int below = leaves.headSet(leaf).size();
            assertThat(postings.seek(leaf, below / 2)).isEqualTo(below);
            assertThat(postings.contains(leaf)).isEqualTo(leaves.contains(leaf));
        }
    }

    private static byte[] bytes(TermIndex index) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        index.writeTo(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }
}
