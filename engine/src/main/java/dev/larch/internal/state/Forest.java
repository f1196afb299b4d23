package dev.larch.internal.state;

import dev.larch.Tree;
import dev.larch.internal.entry.Change.Created;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.Outline;
import dev.larch.internal.tree.time.TimeTree;
import dev.larch.internal.tree.topic.LeafVectors;
import dev.larch.internal.tree.topic.TopicRule;
import dev.larch.internal.tree.topic.TopicTree;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;

/** The two trees, which always hold the same leaves. */
final class Forest {
    /** Turns and stand-alone facts that name no session are kept apart, so that a fact never splits a dialogue. */
    private static final int TURNS = -1;

    private static final int FACTS = -2;

    final TopicTree topics;
    final TimeTree timeline;
    private final Turns turns;
    private final Object2IntMap<String> sessionKeys = new Object2IntOpenHashMap<>();

    Forest(SpaceView state, Created settings) {
        TopicRule rule = new TopicRule(settings.balanced(), settings.theta0(), settings.lambda());
        turns = new Turns(state);
        topics = new TopicTree(settings.dimensions(), rule, state.records()::vector, turns);
        timeline = new TimeTree(settings.fanOut(), settings.gap(), calendar(state), topics::continuity);
        reportTo(state);
    }

    /** Reads what {@link #writeTo} wrote. */
    static Forest read(SpaceView state, DataInput in, List<Version> versions) throws IOException {
        Turns turns = new Turns(state);
        TopicTree topics = TopicTree.readFrom(in, state.records()::vector, turns);
        return new Forest(state, turns, topics, TimeTree.readFrom(in, calendar(state), topics::continuity), versions);
    }

    /** Takes trees that were read, and fails unless their leaves are exactly those of these versions. */
    Forest(SpaceView state, Turns turns, TopicTree topics, TimeTree timeline, List<Version> versions)
            throws IOException {
        this.turns = turns;
        this.topics = topics;
        this.timeline = timeline;
        if (!holdsExactly(versions)) {
            throw new IOException("The saved trees hold other leaves than the memories have.");
        }
        findSessions(versions);
        reportTo(state);
    }

    /** Takes the named sessions' keys from a time tree that was read or arranged. */
    void findSessions(List<Version> versions) {
        sessionKeys.clear();
        for (Version version : versions) {
            if (version.leaves > 0 && !version.session.isEmpty() && !sessionKeys.containsKey(version.session)) {
                sessionKeys.put(version.session, timeline.sessionKey(timeline.session(version.slot)));
            }
        }
    }

    private void reportTo(SpaceView state) {
        for (Tree tree : Tree.values()) {
            state.summaries(tree).replanted();
        }
        topics.onRenewal(state.summaries(Tree.TOPIC)::renewed);
        timeline.onRenewal(state.summaries(Tree.TIME)::renewed);
    }

    /** The clock's zone will not do where the space has none, since the shape must follow from the journal alone. */
    static ZonedCalendar calendar(SpaceView state) {
        return new ZonedCalendar(state.profile().zone().orElse(ZoneOffset.UTC));
    }

    boolean holdsExactly(List<Version> versions) {
        long fingerprint = 0;
        for (Version version : versions) {
            for (int leaf = version.slot; leaf < version.slot + version.leaves; leaf++) {
                fingerprint += Hierarchy.leafPrint(leaf);
            }
        }
        return topics.fingerprint(Hierarchy.ROOT) == fingerprint && timeline.fingerprint(Hierarchy.ROOT) == fingerprint;
    }

    void writeTo(DataOutput out) throws IOException {
        topics.writeTo(out);
        timeline.writeTo(out);
    }

    Hierarchy tree(Tree tree) {
        return tree == Tree.TOPIC ? topics : timeline;
    }

    Outline outline(Tree tree) {
        return tree == Tree.TOPIC ? topics.outline() : timeline.outline();
    }

    void insert(Version version, LeafVectors vectors) {
        for (int leaf = version.slot; leaf < version.slot + version.leaves; leaf++) {
            // Each tree asks the other: which turn went before, and whether the subject has changed.
            timeline.insert(leaf, version.time, sessionKey(version));
            topics.insert(leaf, vectors.get(leaf));
            timeline.cutBehind(leaf);
        }
        if (topics.size(Hierarchy.ROOT) > TopicTree.OFTEN_REGROUPED) {
            turns.dropTerms();
        }
    }

    private int sessionKey(Version version) {
        if (version.session.isEmpty()) {
            return version.isTurn() ? TURNS : FACTS;
        }
        return sessionKeys.computeIfAbsent(version.session, name -> version.slot);
    }

    void remove(Version version) {
        for (int leaf = version.slot; leaf < version.slot + version.leaves; leaf++) {
            topics.remove(leaf);
            timeline.remove(leaf);
            turns.erase(leaf);
        }
        if (session(version.session) == Hierarchy.NONE) {
            sessionKeys.removeInt(version.session);
        }
    }

    /** Ends the summaries above a version. */
    void touch(Version version) {
        for (int leaf = version.slot; leaf < version.slot + version.leaves && topics.contains(leaf); leaf++) {
            topics.touch(leaf);
            timeline.touch(leaf);
        }
    }

    int session(String name) {
        return sessionKeys.containsKey(name) ? timeline.namedSession(sessionKeys.getInt(name)) : Hierarchy.NONE;
    }
}
