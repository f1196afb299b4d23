package dev.larch.internal.text;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Every version's words in order, by slot, and for every word the {@link WordPages pages} that have it. A phrase is
 * looked for only in the pages that have all of its words, and no text is read but a very long one, whose words would
 * fill the heap. It spans a memory's leaves, since a phrase may cross from one to the next. For many readers or one
 * writer.
 */
public final class PhraseIndex implements ReadOnlyPhraseIndex {
    private static final int MOST_WORDS_KEPT = 4_096;
    private static final Entry UNKNOWN = new Entry("", -1);

    private Map<String, Entry> dictionary = new Object2ObjectOpenHashMap<>(2);

    /** Has {@link #UNKNOWN} at the free numbers. */
    private final ObjectArrayList<Entry> numbered = new ObjectArrayList<>();

    private final IntArrayList freeNumbers = new IntArrayList();
    private final WordPages texts = new WordPages();

    /** The slots for which only the different words are kept. */
    private final BitSet abridged = new BitSet();

    private final IntFunction<String> reader;

    /** {@code reader} gives the text of the version in a slot. */
    public PhraseIndex(IntFunction<String> reader) {
        this.reader = reader;
    }

    private static final class Entry {
        final String word;
        final int number;
        final Postings pages = new Postings();
        int uses;

        Entry(String word, int number) {
            this.word = word;
            this.number = number;
        }
    }

    /** Indexes a version whose slot is above all earlier ones. */
    public void add(int slot, String text) {
        List<String> words = ExactWords.of(text);
        if (words.size() > MOST_WORDS_KEPT) {
            abridged.set(slot);
            words = words.stream().distinct().toList();
        }
        int[] numbers = new int[words.size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = dictionary.computeIfAbsent(words.get(i), this::newEntry).number;
        }
        int page = texts.add(slot, numbers);
        for (int number : numbers) {
            numbered.get(number).uses++;
            numbered.get(number).pages.add(page);
        }
    }

    private Entry newEntry(String word) {
        Entry entry = new Entry(word, freeNumbers.isEmpty() ? numbered.size() : freeNumbers.popInt());
        if (entry.number == numbered.size()) {
            numbered.add(entry);
        } else {
            numbered.set(entry.number, entry);
        }
        return entry;
    }

    /** Takes out a version. A word is dropped with its last one. */
    public void remove(int slot) {
        int[] words = texts.words(slot);
        int page = texts.pageOf(slot);
        texts.remove(slot);
        abridged.clear(slot);
        IntSet goneFromPage = new IntOpenHashSet(words);
        for (WordPages.Cursor others = texts.open(page); others.nextSlot(); ) {
            while (others.hasWord()) {
                goneFromPage.remove(others.nextWord());
            }
        }
        goneFromPage.forEach((int number) -> numbered.get(number).pages.remove(page));
        for (int number : words) {
            if (--numbered.get(number).uses == 0) {
                dictionary.remove(numbered.set(number, UNKNOWN).word);
                freeNumbers.add(number);
            }
        }
    }

    private int[] wordsOf(int slot) {
        return abridged.get(slot) ? numbers(ExactWords.of(reader.apply(slot))) : texts.words(slot);
    }

    private int[] numbers(List<String> words) {
        return words.stream().mapToInt(word -> entry(word).number).toArray();
    }

    private Entry entry(String word) {
        return dictionary.getOrDefault(word, UNKNOWN);
    }

    private List<Entry> rarestFirst(List<String> words) {
        return words.stream()
                .map(this::entry)
                .distinct()
                .sorted(Comparator.comparingInt(entry -> entry.uses))
                .toList();
    }

    @Override
    public int mostCandidates(List<String> words) {
        return rarestFirst(words).get(0).uses;
    }

    @Override
    public IntStream candidates(List<String> words) {
        List<Entry> entries = rarestFirst(words);
        Entry rarest = entries.get(0);
        return IntStream.range(0, rarest.pages.size())
                .map(rarest.pages::leaf)
                .filter(page -> entries.stream().allMatch(entry -> entry.pages.contains(page)))
                .flatMap(page -> slotsWith(rarest.number, page));
    }

    private IntStream slotsWith(int word, int page) {
        IntStream.Builder slots = IntStream.builder();
        for (WordPages.Cursor cursor = texts.open(page); cursor.nextSlot(); ) {
            while (cursor.hasWord()) {
                if (cursor.nextWord() == word) {
                    slots.add(cursor.slot());
                    break;
                }
            }
        }
        return slots.build();
    }

    @Override
    public IntPredicate having(List<String> phrase) {
        Search search = new Search(numbers(phrase));
        Postings pages = rarestFirst(phrase).get(0).pages;
        // A long memory is asked about once for each of its leaves.
        Int2ObjectMap<Boolean> known = new Int2ObjectOpenHashMap<>(0);
        IntFunction<Boolean> has = slot -> search.anyEnd(wordsOf(slot), end -> true);
        return slot -> pages.contains(texts.pageOf(slot)) && known.computeIfAbsent(slot, has);
    }

    @Override
    public Map<String, Integer> continuations(List<String> phrase, IntPredicate accepted) {
        Search search = new Search(numbers(phrase));
        Map<String, Integer> counts = new HashMap<>();
        candidates(phrase)
                .filter(accepted)
                .mapToObj(this::wordsOf)
                .forEach(text -> search.anyEnd(text, end -> {
                    if (end < text.length) {
                        counts.merge(numbered.get(text[end]).word, 1, Integer::sum);
                    }
                    return false;
                }));
        return counts;
    }

    /** Knuth, Morris and Pratt's search, which stays linear where a text and a phrase repeat one word. */
    private static final class Search {
        private final int[] phrase;
        private final int[] fallback;

        Search(int[] phrase) {
            this.phrase = phrase;
            fallback = new int[phrase.length + 1];
            for (int i = 1; i < phrase.length; i++) {
                fallback[i + 1] = advance(fallback[i], phrase[i]);
            }
        }

        /** Offers the place after each occurrence, until one is taken. */
        boolean anyEnd(int[] text, IntPredicate taker) {
            int matched = 0;
            for (int i = 0; i < text.length; i++) {
                matched = advance(matched, text[i]);
                if (matched == phrase.length && taker.test(i + 1)) {
                    return true;
                }
            }
            return false;
        }

        private int advance(int matched, int next) {
            int kept = matched;
            while (kept > 0 && (kept == phrase.length || phrase[kept] != next)) {
                kept = fallback[kept];
            }
            return phrase[kept] == next ? kept + 1 : 0;
        }
    }

    /** Writes a cache for {@link #readFrom} of the same release: the words by number, the pages, the abridged slots. */
    public void writeTo(DataOutput out) throws IOException {
        out.writeInt(numbered.size());
        for (Entry entry : numbered) {
            out.writeInt(entry.uses);
            if (entry.uses > 0) {
                out.writeUTF(entry.word);
                entry.pages.writeTo(out);
            }
        }
        texts.writeTo(out);
        out.writeInt(abridged.cardinality());
        for (int slot : abridged.stream().toArray()) {
            out.writeInt(slot);
        }
    }

    /** Fills an empty index with what {@link #writeTo} wrote. */
    public void readFrom(DataInput in) throws IOException {
        int numbers = in.readInt();
        dictionary = new Object2ObjectOpenHashMap<>(numbers);
        for (int number = 0; number < numbers; number++) {
            int uses = in.readInt();
            Entry entry = uses == 0 ? UNKNOWN : new Entry(in.readUTF(), number);
            numbered.add(entry);
            if (uses == 0) {
                freeNumbers.add(number);
            } else {
                entry.uses = uses;
                entry.pages.readFrom(in);
                dictionary.put(entry.word, entry);
            }
        }
        texts.readFrom(in);
        for (int left = in.readInt(); left > 0; left--) {
            abridged.set(in.readInt());
        }
    }
}
