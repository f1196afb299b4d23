package dev.larch.internal.tree.topic;

import static dev.larch.internal.tree.topic.Inputs.atDegrees;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.internal.tree.vector.Kernels;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TreeFormatTest {
    /** Grows a tree with removals mixed in, saving and restoring it at every so many steps. */
    private static byte[] churn(TopicRule rule, int reloadEvery) throws IOException {
        Random random = new Random(1);
        Grove grove = new Grove(20, rule);
        for (int step = 1; step <= 1500; step++) {
            if (step > 10 && random.nextInt(4) == 0) {
                grove.removeAny(random);
            } else {
                grove.add(Inputs.CLUSTERED.vector(step, 20, random));
            }
            if (step % reloadEvery == 0) {
                grove.reload();
            }
        }
        return grove.checked().bytes();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRestoredTreeGoesOnExactlyAsTheOriginalWould(boolean balanced) throws IOException {
        TopicRule rule = new TopicRule(balanced, 0.35, 0.6);

        assertThat(churn(rule, 97)).isEqualTo(churn(rule, Integer.MAX_VALUE));
    }

    @Test
    void aJvmWithoutTheVectorApiGrowsTheSameTree() throws Exception {
        URL[] path = Stream.of(TopicTree.class, Grove.class, HashCommon.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        ClassLoader withoutVectors = new ClassLoader(getClass().getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (name.startsWith("jdk.incubator.") || name.startsWith("dev.larch.")) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
            }
        };
        try (URLClassLoader loader = new URLClassLoader(path, withoutVectors)) {
            Supplier<?> scalar = (Supplier<?>)
                    loader.loadClass(Churn.class.getName()).getConstructor().newInstance();
            Object kernel = loader.loadClass(Kernels.class.getName())
                    .getMethod("describe")
                    .invoke(null);

            assertThat(kernel.toString()).startsWith("scalar").contains("--add-modules=jdk.incubator.vector");
            assertThat(Kernels.describe()).startsWith("vectorized");
            assertThat((byte[]) scalar.get()).isEqualTo(new Churn().get());
        }
    }

    /** Public, for another class loader. */
    public static final class Churn implements Supplier<byte[]> {
        @Override
        public byte[] get() {
            try {
                return churn(TopicRule.BALANCED, Integer.MAX_VALUE);
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        }
    }

    /** The secret has a dimension to itself, so whatever is derived from it shows there. */
    @Test
    void aRemovedVectorLeavesNoTrace() throws IOException {
        Grove grove = new Grove(17, TopicRule.BALANCED);
        for (float[] vector : Inputs.CLUSTERED.first(400, 16, 1)) {
            float[] padded = Arrays.copyOf(vector, 17);
            padded[16] = grove.next == 200 ? 1 : 0;
            grove.add(Inputs.unit(
                    IntStream.range(0, 17).mapToDouble(i -> padded[i]).toArray()));
        }
        assertThat(grove.tree.centroid(grove.tree.parent(200))[16]).isPositive();
        grove.remove(200);
        grove.reload();

        TopicTree tree = grove.checked().tree;
        assertThat(tree.mean.sum[16]).isZero();
        for (int id : tree.innerNodes()) {
            int[] sum = tree.shape.node(id).sum;
            assertThat(tree.centroid(id)[16]).isZero();
            assertThat(sum == null ? 0 : sum[16]).isZero();
        }
        for (int leaf : grove.live) {
            assertThat(tree.links.saved(leaf)).doesNotContain(200).hasSize(1 + 2 * tree.links(leaf).length);
        }
    }

    @Test
    void anotherVersionOrAShortFileIsRefused() {
        byte[] bytes = Grove.of(TopicRule.BALANCED, atDegrees(0)).bytes();

        assertThatThrownBy(() -> read(Arrays.copyOf(bytes, bytes.length - 1))).isInstanceOf(IOException.class);
        bytes[bytes.length - 8] = -1;
        assertThatThrownBy(() -> read(bytes)).hasMessageContaining("damaged");
        bytes[3] = 9;
        assertThatThrownBy(() -> read(bytes)).hasMessageContaining("has format 9");
    }

    private static TopicTree read(byte[] bytes) throws IOException {
        return TopicTree.readFrom(
                new DataInputStream(new ByteArrayInputStream(bytes)), leaf -> atDegrees(0), Conversation.NONE);
    }
}
