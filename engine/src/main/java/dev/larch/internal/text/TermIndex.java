package dev.larch.internal.text;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which leaves have which terms and speakers, and each one's length and traits. For many readers or one writer. */
public final class TermIndex implements ReadOnlyTermIndex {
    private static final int MAX_LEAF = (1 << 28) - 1;
    private static final int MAX_LENGTH = 255;

    private final Dictionary words = new Dictionary();
    private final Dictionary speakers = new Dictionary();
    private byte[] lengths = ByteArrays.EMPTY_ARRAY;
    private byte[] traits = ByteArrays.EMPTY_ARRAY;
    private byte[] substance = ByteArrays.EMPTY_ARRAY;
    private int nextLeaf;
    private int leaves;
    private long totalLength;

    /** Indexes a leaf whose id is above all earlier ones. */
    public void add(int leaf, @Nullable String speaker, String text) {
        if (leaf < nextLeaf || leaf > MAX_LEAF) {
            throw new IllegalArgumentException(
                    "Leaf " + leaf + " is outside the free ids, " + nextLeaf + " to " + MAX_LEAF + ".");
        }
        List<Word> terms = Terms.words(text);
        words.add(leaf, Stems.indexed(text, terms));
        speakers.add(leaf, nameTerms(speaker));
        lengths = ByteArrays.grow(lengths, leaf + 1);
        lengths[leaf] = (byte) Math.min(terms.size(), MAX_LENGTH);
        traits = ByteArrays.grow(traits, leaf + 1);
        traits[leaf] = (byte) Trait.of(text, terms);
        substance = ByteArrays.grow(substance, leaf + 1);
        substance[leaf] = (byte) Math.min(Filler.substance(terms), MAX_LENGTH);
        totalLength += length(leaf);
        leaves++;
        nextLeaf = leaf + 1;
    }

    /** Takes out a leaf, given what it was added with. Nothing of it stays. */
    public void remove(int leaf, @Nullable String speaker, String text) {
        words.remove(leaf, Stems.indexed(text, Terms.words(text)));
        speakers.remove(leaf, nameTerms(speaker));
        totalLength -= length(leaf);
        lengths[leaf] = 0;
        traits[leaf] = 0;
        substance[leaf] = 0;
        leaves--;
    }

    @Override
    public int size() {
        return leaves;
    }

    @Override
    public int frequency(String term) {
        return words.get(term).size();
    }

    @Override
    public double idf(String term) {
        int frequency = frequency(term);
        return Math.log(1 + (leaves - frequency + 0.5) / (frequency + 0.5));
    }

    @Override
    public Postings postings(String term) {
        return words.get(term);
    }

    @Override
    public Postings spokenBy(String term) {
        return speakers.get(term);
    }

    @Override
    public int length(int leaf) {
        return leaf < lengths.length ? Byte.toUnsignedInt(lengths[leaf]) : 0;
    }

    @Override
    public int substance(int leaf) {
        return leaf < substance.length ? Byte.toUnsignedInt(substance[leaf]) : 0;
    }

    @Override
    public boolean has(int leaf, Trait trait) {
        return leaf < traits.length && (traits[leaf] & trait.bit()) != 0;
    }

    @Override
    public double meanLength() {
        return Math.max(1, (double) totalLength / Math.max(1, leaves));
    }

    /** Writes a cache for {@link #readFrom} of the same release. */
    public void writeTo(DataOutput out) throws IOException {
        out.writeInt(nextLeaf);
        out.writeInt(leaves);
        out.writeLong(totalLength);
        out.write(Arrays.copyOf(lengths, nextLeaf));
        out.write(Arrays.copyOf(traits, nextLeaf));
        out.write(Arrays.copyOf(substance, nextLeaf));
        words.writeTo(out);
        speakers.writeTo(out);
    }

    /** Reads what {@link #writeTo} wrote. */
    public static TermIndex readFrom(DataInput in) throws IOException {
        TermIndex index = new TermIndex();
        index.nextLeaf = in.readInt();
        index.leaves = in.readInt();
        index.totalLength = in.readLong();
        index.lengths = new byte[index.nextLeaf];
        in.readFully(index.lengths);
        index.traits = new byte[index.nextLeaf];
        in.readFully(index.traits);
        index.substance = new byte[index.nextLeaf];
        in.readFully(index.substance);
        index.words.readFrom(in);
        index.speakers.readFrom(in);
        return index;
    }

    private static List<String> nameTerms(@Nullable String speaker) {
        return speaker == null || speaker.isEmpty() ? List.of() : Terms.of(speaker);
    }
}
