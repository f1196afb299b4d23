package dev.larch.internal.text;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Every version's words in order, and every word's versions, by slot. A phrase is looked for only in the versions that
 * have its rarest word, and no text is read but a very long one, whose words would fill the heap. It spans a memory's leaves, since a phrase may cross from one to the next.
 * For many readers or one writer.
 */
public final class PhraseIndex implements ReadOnlyPhraseIndex {
    private static final int MOST_WORDS_KEPT = 4_096;
    private static final Entry[] NO_WORDS = {};
    private static final Entry UNKNOWN = new Entry("");

    private final Map<String, Entry> dictionary = new Object2ObjectOpenHashMap<>(2);
    private final ObjectArrayList<Entry[]> texts = new ObjectArrayList<>();

    /** The slots for which only the different words are kept. */
    private final BitSet abridged = new BitSet();

    private final IntFunction<String> reader;

    /** {@code reader} gives the text of the version in a slot. */
    public PhraseIndex(IntFunction<String> reader) {
        this.reader = reader;
    }

    /** There is one for each word, so they are compared by identity. */
    private static final class Entry {
        final String word;
        final Postings slots = new Postings();

        Entry(String word) {
            this.word = word;
        }
    }

    /** Indexes a version whose slot is above all earlier ones. */
    public void add(int slot, String text) {
        List<String> words = ExactWords.of(text);
        abridged.set(slot, words.size() > MOST_WORDS_KEPT);
        add(
                slot,
                (abridged.get(slot) ? words.stream().distinct() : words.stream())
                        .map(word -> dictionary.computeIfAbsent(word, Entry::new))
                        .toArray(Entry[]::new));
    }

    private Entry[] wordsOf(int slot) {
        return abridged.get(slot) ? entries(ExactWords.of(reader.apply(slot))) : texts.get(slot);
    }

    private Entry[] entries(List<String> words) {
        return words.stream()
                .map(word -> dictionary.getOrDefault(word, UNKNOWN))
                .toArray(Entry[]::new);
    }

    private void add(int slot, Entry[] words) {
        while (texts.size() < slot) {
            texts.add(NO_WORDS);
        }
        texts.add(words.length == 0 ? NO_WORDS : words);
        for (Entry word : words) {
            word.slots.add(slot);
        }
    }

    /** Takes out a version. A word is dropped with its last one. */
    public void remove(int slot) {
        abridged.clear(slot);
        for (Entry word : texts.set(slot, NO_WORDS)) {
            word.slots.remove(slot);
            if (word.slots.size() == 0) {
                dictionary.remove(word.word);
            }
        }
    }

    @Override
    public IntStream candidates(List<String> words) {
        List<Postings> rarestFirst = words.stream()
                .distinct()
                .map(word -> dictionary.getOrDefault(word, UNKNOWN).slots)
                .sorted(Comparator.comparingInt(Postings::size))
                .toList();
        Postings rarest = rarestFirst.get(0);
        List<Postings> others = rarestFirst.subList(1, rarestFirst.size());
        return IntStream.range(0, rarest.size())
                .map(rarest::leaf)
                .filter(slot -> others.stream().allMatch(other -> other.contains(slot)));
    }

    @Override
    public IntPredicate having(List<String> phrase) {
        Search search = new Search(phrase);
        // A long memory is asked about once for each of its leaves.
        Int2ObjectMap<Boolean> known = new Int2ObjectOpenHashMap<>(0);
        IntFunction<Boolean> has = slot -> search.anyEnd(wordsOf(slot), end -> true);
        return slot -> known.computeIfAbsent(slot, has);
    }

    @Override
    public Map<String, Integer> continuations(List<String> phrase, IntPredicate accepted) {
        Search search = new Search(phrase);
        Map<String, Integer> counts = new HashMap<>();
        candidates(phrase)
                .filter(accepted)
                .mapToObj(this::wordsOf)
                .forEach(text -> search.anyEnd(text, end -> {
                    if (end < text.length) {
                        counts.merge(text[end].word, 1, Integer::sum);
                    }
                    return false;
                }));
        return counts;
    }

    /** Knuth, Morris and Pratt's search, which stays linear where a text and a phrase repeat one word. */
    private final class Search {
        private final Entry[] phrase;
        private final int[] fallback;

        Search(List<String> words) {
            phrase = entries(words);
            fallback = new int[phrase.length + 1];
            for (int i = 1; i < phrase.length; i++) {
                fallback[i + 1] = advance(fallback[i], phrase[i]);
            }
        }

        /** Offers the place after each occurrence, until one is taken. */
        boolean anyEnd(Entry[] text, IntPredicate taker) {
            int matched = 0;
            for (int i = 0; i < text.length; i++) {
                matched = advance(matched, text[i]);
                if (matched == phrase.length && taker.test(i + 1)) {
                    return true;
                }
            }
            return false;
        }

        private int advance(int matched, Entry next) {
            int kept = matched;
            while (kept > 0 && (kept == phrase.length || phrase[kept] != next)) {
                kept = fallback[kept];
            }
            return phrase[kept] == next ? kept + 1 : 0;
        }
    }

    /**
     * Writes a cache for {@link #readFrom} of the same release: each slot's words as numbers, in the order in which
     * they first appear, and after a slot's numbers the spelling of those that are new. Then the abridged slots.
     */
    public void writeTo(DataOutput out) throws IOException {
        Object2IntMap<Entry> numbers = new Object2IntOpenHashMap<>(dictionary.size());
        List<Entry> fresh = new ObjectArrayList<>();
        out.writeInt(texts.size());
        for (Entry[] text : texts) {
            ByteBuffer bytes =
                    ByteBuffer.allocate((text.length + 1) * Integer.BYTES).putInt(text.length);
            for (Entry word : text) {
                if (!numbers.containsKey(word)) {
                    numbers.put(word, numbers.size());
                    fresh.add(word);
                }
                bytes.putInt(numbers.getInt(word));
            }
            out.write(bytes.array());
            for (Entry word : fresh) {
                out.writeUTF(word.word);
            }
            fresh.clear();
        }
        out.writeInt(abridged.cardinality());
        for (int slot : abridged.stream().toArray()) {
            out.writeInt(slot);
        }
    }

    /** Fills an empty index with what {@link #writeTo} wrote. */
    public void readFrom(DataInput in) throws IOException {
        List<Entry> numbered = new ObjectArrayList<>();
        for (int slot = 0, slots = in.readInt(); slot < slots; slot++) {
            Entry[] text = new Entry[in.readInt()];
            ByteBuffer bytes = ByteBuffer.allocate(text.length * Integer.BYTES);
            in.readFully(bytes.array());
            for (int i = 0; i < text.length; i++) {
                int number = bytes.getInt();
                if (number == numbered.size()) {
                    numbered.add(dictionary.computeIfAbsent(in.readUTF(), Entry::new));
                }
                text[i] = numbered.get(number);
            }
            add(slot, text);
        }
        for (int left = in.readInt(); left > 0; left--) {
            abridged.set(in.readInt());
        }
    }
}
