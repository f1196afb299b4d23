package dev.larch.internal.state;

import dev.larch.Memory;
import dev.larch.Tree;
import dev.larch.internal.classify.Classifier;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Claimed;
import dev.larch.internal.entry.Change.Created;
import dev.larch.internal.entry.Change.Erased;
import dev.larch.internal.entry.Change.FedBack;
import dev.larch.internal.entry.Change.Forgotten;
import dev.larch.internal.entry.Change.Gone;
import dev.larch.internal.entry.Change.Kept;
import dev.larch.internal.entry.Change.Linked;
import dev.larch.internal.entry.Change.Outlined;
import dev.larch.internal.entry.Change.Personalized;
import dev.larch.internal.entry.Change.Profiled;
import dev.larch.internal.entry.Change.Queued;
import dev.larch.internal.entry.Change.Reembedded;
import dev.larch.internal.entry.Change.Relinked;
import dev.larch.internal.entry.Change.Remembered;
import dev.larch.internal.entry.Change.ShapeEnd;
import dev.larch.internal.entry.Change.ShapePage;
import dev.larch.internal.entry.Change.Tagged;
import dev.larch.internal.entry.ChangeCodec;
import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.Redaction;
import dev.larch.internal.persistence.Remains;
import dev.larch.internal.persistence.State;
import dev.larch.internal.text.PhraseIndex;
import dev.larch.internal.text.TermIndex;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.TimeTree;
import dev.larch.internal.tree.topic.TopicTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One space: its memories, trees, terms and summaries, and the one way in which they change. */
public final class SpaceState implements State, SpaceView {
    private final Catalog catalog = new Catalog();
    private final Annotations annotations = new Annotations();
    private final Retirement retirement = new Retirement(catalog, annotations);
    private final StatementIndex statements = new StatementIndex();
    private final ConflictIndex conflictIndex = new ConflictIndex(this);
    private final FieldIndex fields = new FieldIndex();
    private final ProfileState profile = new ProfileState(catalog);
    private final PhraseIndex phrases =
            new PhraseIndex(slot -> memory(catalog().of(slot)).text());
    private final Records records;
    private final Summaries topicSummaries;
    private final Summaries timeSummaries;
    private final Checkpoint checkpoint;
    final boolean journalled;
    final Replay replay;
    final Purges purges;

    Created settings;
    boolean created;
    Forest forest;
    TermIndex terms = new TermIndex();
    private boolean retracted;

    private SpaceState(Created defaults, NodeStore nodes, boolean journalled) {
        this.journalled = journalled;
        settings = defaults;
        records = new Records(nodes);
        topicSummaries = new Summaries(Tree.TOPIC, nodes, this::topics);
        timeSummaries = new Summaries(Tree.TIME, nodes, this::timeline);
        forest = new Forest(this, defaults);
        checkpoint = new Checkpoint(this, nodes);
        replay = new Replay(this, nodes);
        purges = new Purges(this);
    }

    /** Makes states that have these settings until their journal says otherwise, for a store that keeps one or not. */
    public static State.Factory<SpaceState> factory(Created defaults, boolean journalled) {
        return new State.Factory<>() {
            @Override
            public SpaceState create(String space, NodeStore nodes) {
                return new SpaceState(defaults, nodes, journalled);
            }

            @Override
            public SpaceState restore(String space, NodeStore nodes, NodeStore index) {
                SpaceState state = new SpaceState(defaults, nodes, journalled);
                new Image(state).load(index);
                return state;
            }

            @Override
            public void rescue(Remains remains, Consumer<JournalEntry> journal) {
                new Rescue(defaults, remains, journal).run();
            }
        };
    }

    @Override
    public void apply(JournalEntry entry) {
        replay.accept(entry);
    }

    /** An id may be unknown here only after a repair has dropped its memory; such a change is passed over. */
    void apply(Change change) {
        created = true;
        if (change instanceof Created c) {
            settings = c;
            forest = new Forest(this, c);
        } else if (change instanceof Kept c) {
            checkpoint.expectShape();
            add(c.slot(), c.version());
        } else if (change instanceof Gone c) {
            catalog.reserve(c.slot() + c.slots());
        } else if (change instanceof ShapePage c) {
            checkpoint.addPage(c);
        } else if (change instanceof ShapeEnd c) {
            checkpoint.loadShape(c);
        } else {
            checkpoint.replantIfShapeIsMissing();
            applyToWholeState(change);
        }
    }

    private void applyToWholeState(Change change) {
        if (change instanceof Remembered c) {
            int slot = catalog.slotLimit();
            add(slot, c);
            forest.insert(catalog.of(slot), leaf -> c.leaves().get(leaf - slot).vector());
        } else if (change instanceof Forgotten c) {
            c.ids().forEach(this::forget);
        } else if (change instanceof Erased c) {
            c.ids().forEach(this::forget);
            if (c.ids().isEmpty()) {
                c.slots()
                        .forEach(
                                slot -> Optional.ofNullable(catalog.at(slot)).ifPresent(version -> forget(version.id)));
            }
        } else if (change instanceof Outlined c) {
            catalog.reserve(c.slotLimit());
            profile.readUpTo(c.unreadFrom());
        } else if (change instanceof Tagged c && has(c.id())) {
            Version version = require(c.id());
            Memory before = records.memory(version).build();
            Memory tagged = before.toBuilder().tags(c.tags()).build();
            records.put(version.slot, tagged);
            fields.remove(version.slot, before);
            fields.add(version.slot, tagged);
            profile.tag(c.id(), c.tags());
        } else if (change instanceof Personalized c) {
            profile.apply(c);
            forest.timeline.calendar(Forest.calendar(this));
        } else if (change instanceof Profiled c) {
            profile.apply(c);
        } else if (change instanceof Linked c && has(c.id())) {
            relink(new Relinked(c.id(), annotations.links().keys(c.id()), c.links()));
        } else if (change instanceof Relinked c && has(c.id())) {
            relink(c);
        } else if (change instanceof FedBack c && has(c.id())) {
            annotations.add(c);
        } else if (change instanceof Queued c && has(c.id())) {
            annotations.queue(c);
        } else if (change instanceof Claimed c) {
            summaries(c.tree()).claim(c);
        } else if (change instanceof Reembedded c && catalog.at(c.slot()) != null) {
            records.put(c);
        }
    }

    private void relink(Relinked change) {
        change.removed().forEach(key -> annotations.links().remove(change.id(), key));
        change.put().forEach(link -> annotations.links().put(change.id(), link));
        retirement.after(change, this::retract);
    }

    private void add(int slot, Remembered version) {
        Memory memory = version.memory();
        List<String> pieces = records.put(slot, version);
        for (int i = 0; i < pieces.size(); i++) {
            terms.add(slot + i, memory.speaker(), pieces.get(i));
        }
        phrases.add(slot, memory.text());
        fields.add(slot, memory);
        Runnable file = () -> retirement.add(catalog.add(slot, pieces.size(), memory));
        retirement.around(memory.id(), memory.key(), file, this::retract);
        statements.add(catalog.of(slot), version, Classifier.of(settings.embedder()));
        profile.tag(memory.id(), memory.tags());
    }

    private void forget(String id) {
        purges.forget(id);
        if (has(id)) {
            retirement.around(id, "", () -> remove(id), this::retract);
        }
    }

    private void remove(String id) {
        for (Version version : catalog.versions(id)) {
            for (int leaf = version.slot; leaf < version.slot + version.leaves; leaf++) {
                terms.remove(leaf, version.speaker, text(leaf));
            }
            phrases.remove(version.slot);
            fields.remove(version.slot, records.memory(version).build());
            forest.remove(version);
            records.remove(version);
            retirement.remove(version);
            statements.remove(version);
        }
        catalog.remove(id);
        annotations.remove(id);
        profile.remove(id);
        retracted = true;
    }

    private void retract(Version version) {
        forest.touch(version);
        retracted = true;
    }

    @Override
    public void settle() {
        checkpoint.replantIfShapeIsMissing();
        replay.settle();
        conflictIndex.catchUp();
        for (Tree tree : Tree.values()) {
            summaries(tree).settle(retracted);
        }
        retracted = false;
    }

    @Override
    public void save(NodeStore index) {
        new Image(this).save(index);
    }

    @Override
    public void checkpoint(Consumer<JournalEntry> journal) {
        checkpoint.write(change -> journal.accept(ChangeCodec.encode(change)));
    }

    @Override
    public boolean erases(int entryType) {
        return ChangeCodec.erases(entryType);
    }

    @Override
    public Optional<Redaction> redaction() {
        return purges.redaction();
    }

    @Override
    public boolean marksRedaction(int entryType) {
        return ChangeCodec.isOutline(entryType);
    }

    @Override
    public boolean redactionIsDue() {
        return purges.isDue();
    }

    @Override
    public boolean worthCompacting() {
        return purges.worthCompacting();
    }

    @Override
    public int size() {
        return catalog.size();
    }

    @Override
    public List<String> check() {
        List<String> faults = new ArrayList<>(topics().check());
        faults.addAll(timeline().check());
        faults.addAll(topicSummaries.check());
        faults.addAll(timeSummaries.check());
        List<Version> versions = catalog.all();
        if (!forest.holdsExactly(versions)) {
            faults.add("the trees hold other leaves than the memories have");
        }
        for (Version version : versions) {
            if (!records.whole(version).memory().id().equals(version.id)) {
                faults.add("the node store has another memory in slot " + version.slot);
            }
        }
        return faults;
    }

    @Override
    public boolean created() {
        return created;
    }

    @Override
    public Created settings() {
        return settings;
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public Annotations annotations() {
        return annotations;
    }

    @Override
    public Retirement retirement() {
        return retirement;
    }

    @Override
    public StatementIndex statements() {
        return statements;
    }

    @Override
    public ConflictIndex conflictIndex() {
        return conflictIndex;
    }

    @Override
    public FieldIndex fields() {
        return fields;
    }

    @Override
    public ProfileState profile() {
        return profile;
    }

    @Override
    public Records records() {
        return records;
    }

    @Override
    public Summaries summaries(Tree tree) {
        return tree == Tree.TOPIC ? topicSummaries : timeSummaries;
    }

    @Override
    public Hierarchy tree(Tree tree) {
        return forest.tree(tree);
    }

    @Override
    public int session(String name) {
        return forest.session(name);
    }

    @Override
    public boolean has(String id) {
        return catalog.latest(id) != null;
    }

    @Override
    public Version require(String id) {
        Version version = catalog.latest(id);
        if (version == null) {
            throw SpaceView.unknown(id);
        }
        return version;
    }

    @Override
    public Memory memory(Version version) {
        return annotated(version).build();
    }

    @Override
    public Memory withHistory(Version latest) {
        List<Version> versions = catalog.versions(latest.id);
        return annotated(latest)
                .history(versions.subList(0, versions.size() - 1).stream()
                        .map(earlier -> records.memory(earlier).build())
                        .toList())
                .build();
    }

    private Memory.Builder annotated(Version version) {
        return records.memory(version)
                .links(annotations.links().from(version.id))
                .feedback(annotations.feedback(version.id));
    }

    @Override
    public TopicTree topics() {
        return forest.topics;
    }

    @Override
    public TimeTree timeline() {
        return forest.timeline;
    }

    @Override
    public TermIndex terms() {
        return terms;
    }

    @Override
    public PhraseIndex phrases() {
        return phrases;
    }

    @Override
    public int leafLimit() {
        return catalog.slotLimit();
    }

    @Override
    public int slot(int leaf) {
        return catalog.slot(leaf);
    }

    @Override
    public int leafCount(int leaf) {
        return catalog.leafCount(leaf);
    }

    @Override
    public long time(int leaf) {
        return catalog.of(leaf).time;
    }

    @Override
    public String speaker(int leaf) {
        return catalog.of(leaf).speaker;
    }

    @Override
    public boolean isTurn(int leaf) {
        return catalog.isTurn(leaf);
    }

    @Override
    public String text(int leaf) {
        return records.text(catalog.of(leaf), leaf);
    }
}
