package dev.larch.internal.entry;

import dev.larch.Feedback;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.Tree;
import java.util.List;

/** One change to a space. Times that are numbers count microseconds since the epoch. */
@SuppressWarnings("ArrayRecordComponent") // Vectors and pages pass through uncopied.
public sealed interface Change {
    /**
     * The first entry of every journal: whose vectors it holds, and how its trees are built.
     *
     * @param birth a random number that tells the space from an erased one of the same name
     */
    record Created(
            long birth,
            String embedder,
            int dimensions,
            boolean balanced,
            double theta0,
            double lambda,
            int fanOut,
            long gap)
            implements Change {}

    /** A new memory, or the next version of one. */
    record Remembered(Memory memory, List<Leaf> leaves) implements Change {}

    /** Erases memories with all their versions, as release 1.0 and a repair write it. Only a compaction purges them. */
    record Forgotten(List<String> ids) implements Change {}

    /** Erases memories by their ids; or once a purge has taken those out, by the slots of all their versions. */
    record Erased(List<Integer> slots, List<String> ids) implements Change {}

    /** What a purge leaves of a version: the leaf ids that it took, and about how long its entry was. */
    record Gone(int slot, int slots, int bytes) implements Change {}

    /** What a purge leaves of any other entry that it has no use for. */
    record Blank() implements Change {}

    /**
     * The end of a purge or a checkpoint, with all that a replay cannot work out from the entries that are left.
     *
     * @param unreadFrom the first slot that no profiler has read
     * @param blanked the entries of the summaries that this purge has blanked
     */
    record Outlined(
            int memories,
            int leaves,
            int slotLimit,
            int unreadFrom,
            TreeOutline topics,
            TreeOutline timeline,
            List<Integer> blanked)
            implements Change {}

    /** Replaces the tags of a memory's latest version. */
    record Tagged(String id, List<String> tags) implements Change {}

    /** Replaces a memory's links. */
    record Linked(String id, List<Link> links) implements Change {}

    /** Takes some of a memory's links away, and then adds some or puts them in the place of those with their key. */
    record Relinked(String id, List<LinkKey> removed, List<Link> put) implements Change {}

    /**
     * Adds feedback on a memory, with the unit vector of its query.
     *
     * @param shares for an approval, the signals' shares in the scores of this memory and its rivals; otherwise empty
     */
    record FedBack(String id, Feedback feedback, float[] query, float[] shares) implements Change {
        public FedBack(String id, Feedback feedback, float[] query) {
            this(id, feedback, query, new float[0]);
        }
    }

    /**
     * A summary that a model wrote. It takes effect only on a node whose fingerprint is {@code at}.
     *
     * @param covered the node's fingerprint when the summary was asked for
     * @param size the node's size then
     * @param until when the first of the memories that it covers expires
     * @param text empty if only the route is set
     * @param route the summary's unit vector under the published rule; otherwise empty
     */
    record Summarized(Tree tree, int node, long at, long covered, int size, long until, String text, float[] route)
            implements Change {}

    /** One replica's promise to summarize a node, which the others honour until it runs out. */
    record Claimed(Tree tree, int node, long replica, long until) implements Change {}

    /** Puts a memory at the end of a background task's queue, or takes it out if it has no tries left. */
    record Queued(String id, String task, int triesLeft) implements Change {}

    /** In a checkpoint, a version that keeps its leaf ids and is placed in the trees by the outline or shape that follows. */
    record Kept(int slot, Remembered version) implements Change {}

    /** In a checkpoint, the next bytes of the trees' shape. */
    record ShapePage(byte[] bytes) implements Change {}

    /** In a checkpoint, the end of the shape. */
    record ShapeEnd(int pages, int slotLimit) implements Change {}

    /** A version's leaves by another embedder, put by until the whole space has them. */
    record Reembedded(int slot, String embedder, List<Leaf> leaves) implements Change {}

    /** A space's zone and the speaker who is its user; either is empty if it is not set. */
    record Personalized(String zone, String user) implements Change {}

    /** What a profiler made of the turns up to and including one. */
    record Profiled(WrittenFact.Source lastRead, List<WrittenFact> facts) implements Change {}
}
