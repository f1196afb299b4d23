package dev.larch.internal.state;

import dev.larch.Memory;
import dev.larch.Tree;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Created;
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

/** One space: its memories, trees, terms and summaries, as the store drives them and as readers see them. */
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
    private final Applier applier;
    final boolean journalled;
    final Replay replay;
    final PurgeLedger purges;

    Created settings;
    boolean created;
    Forest forest;
    TermIndex terms = new TermIndex();

    private SpaceState(Created defaults, NodeStore nodes, boolean journalled) {
        this.journalled = journalled;
        settings = defaults;
        records = new Records(nodes);
        topicSummaries = new Summaries(Tree.TOPIC, nodes, this::topics);
        timeSummaries = new Summaries(Tree.TIME, nodes, this::timeline);
        forest = new Forest(this, defaults);
        checkpoint = new Checkpoint(this, nodes);
        applier = new Applier(this, checkpoint);
        replay = new Replay(this, nodes);
        purges = new PurgeLedger(this);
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

    void apply(Change change) {
        applier.apply(change);
    }

    @Override
    public void settle() {
        applier.settle();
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
