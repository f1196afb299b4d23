package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.vector.Codes;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A topic tree as bytes. The caller's container is expected to carry a checksum.
 *
 * <pre>
 * tree  = version:int dimensions:int balanced:boolean theta0:double lambda:double lastLeaf:int lastSmallTalk:int
 *         lastLineage:long mean:long[dimensions] freeIds:ints ids:int (present:boolean node?)[ids] leaf[size of the root]
 * node  = parent:int size:int height:int pending:int untilRegroup:int fingerprint:long lineage:long mass:long
 *         coherence:float reach:float children:ints centroid:ints sum:ints route:ints
 * leaf  = id:int code:ints links:ints
 * ints  = count:int, then so many little-endian ints; an absent sum or route has none
 * </pre>
 *
 * Other numbers are as {@link DataOutput} writes them. Nodes come in the order -1, -2, …, leaves by rising id. {@link
 * Codes} gives the layout of a code, whose tag is the leaf's parent, and {@link Links#saved} that of its links. Version 1 lacks lastSmallTalk, and is read
 * only under the published rule.
 */
final class TreeFormat {
    static final int VERSION = 2;

    private static final int[] ABSENT = {};

    private byte[] bytes = {};
    private IntBuffer ints = IntBuffer.allocate(0);

    private TreeFormat() {}

    static void write(TopicTree tree, DataOutput out) throws IOException {
        TreeFormat format = new TreeFormat();
        Shape shape = tree.shape;
        out.writeInt(VERSION);
        out.writeInt(shape.dimensions);
        out.writeBoolean(tree.rule().balanced());
        out.writeDouble(tree.rule().theta0());
        out.writeDouble(tree.rule().lambda());
        out.writeInt(shape.lastLeaf);
        out.writeInt(shape.lastSmallTalk);
        out.writeLong(shape.lastLineage);
        for (long component : tree.mean.sum) {
            out.writeLong(component);
        }
        format.writeInts(shape.freeIds.toIntArray(), out);
        out.writeInt(shape.nodes.size());
        for (InnerNode node : shape.nodes) {
            out.writeBoolean(node != null);
            if (node != null) {
                format.writeNode(node, out);
            }
        }
        for (int leaf = shape.leaves.next(0); leaf >= 0; leaf = shape.leaves.next(leaf + 1)) {
            out.writeInt(leaf);
            int[] code = shape.leaves.code(leaf);
            code[Codes.TAG] = shape.parent(leaf);
            format.writeInts(code, out);
            format.writeInts(tree.links.saved(leaf), out);
        }
    }

    static TopicTree read(DataInput in, LeafVectors vectors, Conversation conversation) throws IOException {
        int version = in.readInt();
        if (version != VERSION && version != 1) {
            throw new IOException("The topic tree has format " + version + ", but this Larch reads format " + VERSION);
        }
        TreeFormat format = new TreeFormat();
        Shape shape = new Shape(in.readInt());
        TopicRule rule = new TopicRule(in.readBoolean(), in.readDouble(), in.readDouble());
        if (version == 1 && rule.balanced()) {
            throw new IOException("The topic tree has format 1, which groups by speaker");
        }
        TopicTree tree = new TopicTree(shape, rule, vectors, conversation);
        shape.lastLeaf = in.readInt();
        shape.lastSmallTalk = version == 1 ? Hierarchy.NONE : in.readInt();
        shape.lastLineage = in.readLong();
        for (int i = 0; i < shape.dimensions; i++) {
            tree.mean.sum[i] = in.readLong();
        }
        shape.freeIds.addElements(0, format.readInts(in));
        for (int i = 0, ids = in.readInt(); i < ids; i++) {
            shape.nodes.add(in.readBoolean() ? format.readNode(~i, shape.dimensions, in) : null);
        }
        for (int i = 0; i < shape.root().size; i++) {
            int leaf = in.readInt();
            int[] code = format.readInts(in);
            shape.leaves.add(leaf, code);
            shape.leaves.setParent(leaf, code[Codes.TAG]);
            tree.links.restore(leaf, format.readInts(in));
        }
        shape.nodes.stream().filter(Objects::nonNull).forEach(shape::sketch);
        return tree;
    }

    private void writeNode(InnerNode node, DataOutput out) throws IOException {
        out.writeInt(node.parent);
        out.writeInt(node.size);
        out.writeInt(node.height);
        out.writeInt(node.pending);
        out.writeInt(node.untilRegroup);
        out.writeLong(node.fingerprint);
        out.writeLong(node.lineage);
        out.writeLong(node.mass);
        out.writeFloat(node.coherence);
        out.writeFloat(node.reach);
        writeInts(node.copyOfChildren(), out);
        writeInts(node.centroid, out);
        writeInts(node.sum == null ? ABSENT : node.sum, out);
        writeInts(node.route == null ? ABSENT : node.route, out);
    }

    private InnerNode readNode(int id, int dimensions, DataInput in) throws IOException {
        InnerNode node = new InnerNode(id, Codes.blank(dimensions));
        node.parent = in.readInt();
        node.size = in.readInt();
        node.height = in.readInt();
        node.pending = in.readInt();
        node.untilRegroup = in.readInt();
        node.fingerprint = in.readLong();
        node.lineage = in.readLong();
        node.mass = in.readLong();
        node.coherence = in.readFloat();
        node.reach = in.readFloat();
        node.children = readInts(in);
        node.count = node.children.length;
        System.arraycopy(readInts(in), 0, node.centroid, 0, node.centroid.length);
        node.sum = readOptionalInts(in);
        node.route = readOptionalInts(in);
        return node;
    }

    private void writeInts(int[] values, DataOutput out) throws IOException {
        reserve(values.length);
        ints.put(0, values);
        out.writeInt(values.length);
        out.write(bytes, 0, values.length * Integer.BYTES);
    }

    private int[] readInts(DataInput in) throws IOException {
        int count = in.readInt();
        if (count < 0 || count > TopicTree.MAX_LEAVES) {
            throw new IOException("The topic tree is damaged: it has an array of " + count + " numbers");
        }
        reserve(count);
        in.readFully(bytes, 0, count * Integer.BYTES);
        int[] values = new int[count];
        ints.get(0, values);
        return values;
    }

    private int @Nullable [] readOptionalInts(DataInput in) throws IOException {
        int[] values = readInts(in);
        return values.length == 0 ? null : values;
    }

    private void reserve(int count) {
        if (count > ints.capacity()) {
            bytes = new byte[count * Integer.BYTES];
            ints = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        }
    }
}
