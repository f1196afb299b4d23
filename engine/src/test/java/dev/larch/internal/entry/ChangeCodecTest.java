package dev.larch.internal.entry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.Feedback;
import dev.larch.Harness;
import dev.larch.Link;
import dev.larch.Profile;
import dev.larch.Tree;
import dev.larch.internal.entry.Change.Claimed;
import dev.larch.internal.entry.Change.Created;
import dev.larch.internal.entry.Change.FedBack;
import dev.larch.internal.entry.Change.Forgotten;
import dev.larch.internal.entry.Change.Linked;
import dev.larch.internal.entry.Change.Reembedded;
import dev.larch.internal.entry.Change.Remembered;
import dev.larch.internal.entry.Change.Summarized;
import dev.larch.internal.entry.Change.Tagged;
import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.StorageException;
import java.net.URI;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ChangeCodecTest {
    private static final float[] VECTOR = {0.6f, 0.8f};
    private static final Remembered VERSION = new Remembered(
            Harness.memory("id", "Text.")
                    .time(Instant.EPOCH)
                    .metadata("a", List.of(1, Map.of("b", 2.5)))
                    .payload(new byte[3])
                    .attachment(URI.create("urn:a:b"), "a/b")
                    .build(),
            List.of(new Leaf(5, VECTOR)));
    private static final TreeOutline OUTLINE = new TreeOutline(
            List.of(new TreeOutline.Row(-1, new int[] {7, Integer.MIN_VALUE, -2, Integer.MAX_VALUE})),
            List.of(new TreeOutline.Placed(-2, 3, 4, 5)));
    private static final List<JournalEntry> ENTRIES = Stream.of(
                    new Created(1, "model", 2, true, 0.4, 0.5, 8, 60),
                    VERSION,
                    new Forgotten(List.of("id")),
                    new Tagged("id", List.of("tag")),
                    new Linked("id", List.of(Link.of("type", "other", 2))),
                    new FedBack("id", Feedback.of(Feedback.Type.COPIED, "query", Instant.EPOCH), VECTOR),
                    new Summarized(Tree.TIME, -3, 4, 5, 6, 7, "Prose.", VECTOR),
                    new Claimed(Tree.TOPIC, -1, 2, 3),
                    new Change.Kept(4, VERSION),
                    new Change.ShapePage(new byte[] {1}),
                    new Change.ShapeEnd(1, 2),
                    new Change.Queued("id", "tag", 3),
                    new Change.Relinked("id", List.of(new LinkKey("type", "one")), List.of(Link.of("type", "two", 1))),
                    new Change.Personalized("Europe/Lisbon", "Ada"),
                    new Change.Profiled(
                            new WrittenFact.Source("id", 2),
                            List.of(new WrittenFact(
                                    "f",
                                    "Fact.",
                                    Profile.Kind.IDENTITY,
                                    "job",
                                    7,
                                    List.of(new WrittenFact.Source("id", 1))))),
                    new Reembedded(4, "other", VERSION.leaves()),
                    new FedBack("id", Feedback.of(Feedback.Type.LIKE, "query", Instant.EPOCH), VECTOR, VECTOR),
                    new Change.Erased(List.of(4, 300), List.of("id")),
                    new Change.Gone(4, 1, 2000),
                    new Change.Outlined(1, 2, 3, 4, OUTLINE, OUTLINE, List.of(5)),
                    new Change.Blank())
            .map(ChangeCodec::encode)
            .toList();

    @Test
    void everyTypeReadsBackToTheSameBytes() {
        assertThat(ENTRIES)
                .extracting(JournalEntry::type)
                .doesNotHaveDuplicates()
                .hasSize(Change.class.getPermittedSubclasses().length + 1); // Feedback has two.
        for (JournalEntry entry : ENTRIES) {
            assertThat(ChangeCodec.encode(ChangeCodec.decode(entry)))
                    .usingRecursiveComparison()
                    .isEqualTo(entry);
        }
    }

    @Test
    void anEntryThatIsCutShortIsDamaged() {
        for (JournalEntry entry : ENTRIES) {
            for (int length = 0; length < entry.body().length; length++) {
                JournalEntry cut = new JournalEntry(entry.type(), Arrays.copyOf(entry.body(), length));
                assertThatThrownBy(() -> ChangeCodec.decode(cut))
                        .isInstanceOf(StorageException.class)
                        .hasMessageContaining("malformed");
            }
        }
    }

    @Property(seed = "1", tries = 2_000)
    void damagedBytesGiveAChangeOrAClearError(
            @ForAll @IntRange(max = 19) int which,
            @ForAll @IntRange(max = 200) int place,
            @ForAll @Size(min = 1, max = 6) byte[] damage) {
        byte[] body = ENTRIES.get(which).body().clone();
        for (int i = 0; i < damage.length; i++) {
            body[(place + i) % body.length] = damage[i];
        }
        try {
            assertThat(ChangeCodec.decode(new JournalEntry(ENTRIES.get(which).type(), body)))
                    .hasSameClassAs(ChangeCodec.decode(ENTRIES.get(which)));
        } catch (StorageException e) {
            assertThat(e.reason()).isEqualTo(StorageException.Reason.DAMAGED);
        }
    }

    @Property(seed = "1", tries = 300)
    void anyStringSurvives(@ForAll char[] characters) {
        String text = new String(characters) + "\ud83c";
        for (String each : List.of(text, text + "\udf32", new String(characters))) {
            assertThat(new In(new Out().text(each).toBytes()).text()).isEqualTo(each);
        }
    }

    @Test
    void anUnknownTypeIsFromANewerRelease() {
        assertThatThrownBy(() -> ChangeCodec.decode(new JournalEntry(99, new byte[0])))
                .hasMessageContaining("newer Larch");
    }
}
