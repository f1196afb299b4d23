package dev.larch.internal.entry;

import dev.larch.Feedback;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.Tree;
import dev.larch.internal.entry.Change.Blank;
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
import dev.larch.internal.entry.Change.Summarized;
import dev.larch.internal.entry.Change.Tagged;
import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.StorageException;
import java.util.List;

/**
 * Changes as journal entries, in the values of {@link Out}. A type's bytes never change; new data gets a new type.
 * Zeros after an entry mean nothing.
 *
 * <pre>
 *  1 created     long birth, text embedder, count dimensions, flag balanced, double θ0, double λ, count fan-out,
 *                long gap
 *  2 remembered  memory, leaves
 *  3 forgotten   list of text id
 *  4 tagged      text id, list of text tag
 *  5 linked      text id, links
 *  6 fed back    text id, count type, text query, time, vector
 *  7 summarized  node, long at, long covered, count size, long until, text, vector route
 *  8 claimed     node, long replica, long until
 *  9 kept        count slot, memory, leaves
 * 10 shape page  bytes
 * 11 shape end   count pages, count slot limit
 * 12 reembedded  count slot, text embedder, leaves
 * 13 queued      text id, text task, count tries left
 * 14 relinked    text id, list of (text type, text target) to remove, links
 * 15 personalized text zone, text user
 * 16 profiled    source, list of fact; see {@link WrittenFact}
 * 17 approved    as 6, then vector of shares
 * 19 erased      list of count slot, list of text id
 * 20 gone        count slot, count slots, count bytes
 * 21 blank       nothing
 * 22 outlined    count memories, count leaves, count slot limit, count unread from, two of {@link TreeOutline},
 *                list of count entry
 *
 * leaves  list of (count characters, vector); the vector is empty where the memory has its own
 * links   list of (text type, text target, count target's version)
 * node    flag (0 topic tree, 1 time tree), count ~id
 * </pre>
 */
public final class ChangeCodec {
    private static final int FORGOTTEN = 3;
    private static final int ERASED = 19;
    private static final int OUTLINED = 22;

    private static final float[] NO_VECTOR = {};
    private static final List<Feedback.Type> FEEDBACK_TYPES = List.of(
            Feedback.Type.LIKE,
            Feedback.Type.DISLIKE,
            Feedback.Type.USED,
            Feedback.Type.COPIED,
            Feedback.Type.RETRIED,
            Feedback.Type.CORRECTION);

    private ChangeCodec() {}

    public static boolean erases(int type) {
        return type == FORGOTTEN || type == ERASED;
    }

    public static boolean isOutline(int type) {
        return type == OUTLINED;
    }

    public static JournalEntry encode(Change change) {
        Out out = new Out();
        return new JournalEntry(write(out, change), out.toBytes());
    }

    private static int write(Out out, Change change) {
        if (change instanceof Created c) {
            out.int64(c.birth()).text(c.embedder()).count(c.dimensions()).flag(c.balanced());
            out.float64(c.theta0()).float64(c.lambda()).count(c.fanOut()).int64(c.gap());
            return 1;
        } else if (change instanceof Remembered c) {
            writeVersion(out, c);
            return 2;
        } else if (change instanceof Forgotten c) {
            out.list(c.ids(), out::text);
            return FORGOTTEN;
        } else if (change instanceof Erased c) {
            out.list(c.slots(), out::count).list(c.ids(), out::text);
            return ERASED;
        } else if (change instanceof Gone c) {
            out.count(c.slot()).count(c.slots()).count(c.bytes());
            return 20;
        } else if (change instanceof Blank) {
            return 21;
        } else if (change instanceof Outlined c) {
            out.count(c.memories()).count(c.leaves()).count(c.slotLimit()).count(c.unreadFrom());
            c.timeline().writeTo(c.topics().writeTo(out)).list(c.blanked(), out::count);
            return OUTLINED;
        } else if (change instanceof Tagged c) {
            out.text(c.id()).list(c.tags(), out::text);
            return 4;
        } else if (change instanceof Linked c) {
            writeLinks(out.text(c.id()), c.links());
            return 5;
        } else if (change instanceof Relinked c) {
            out.text(c.id()).list(c.removed(), key -> out.text(key.type()).text(key.target()));
            writeLinks(out, c.put());
            return 14;
        } else if (change instanceof FedBack c) {
            out.text(c.id()).count(FEEDBACK_TYPES.indexOf(c.feedback().type()));
            out.text(c.feedback().query()).time(c.feedback().time()).vector(c.query());
            if (c.shares().length == 0) {
                return 6;
            }
            out.vector(c.shares());
            return 17;
        } else if (change instanceof Summarized c) {
            out.flag(c.tree() == Tree.TIME).count(~c.node()).int64(c.at()).int64(c.covered());
            out.count(c.size()).int64(c.until()).text(c.text()).vector(c.route());
            return 7;
        } else if (change instanceof Claimed c) {
            out.flag(c.tree() == Tree.TIME).count(~c.node()).int64(c.replica()).int64(c.until());
            return 8;
        } else if (change instanceof Kept c) {
            writeVersion(out.count(c.slot()), c.version());
            return 9;
        } else if (change instanceof ShapePage c) {
            out.bytes(c.bytes());
            return 10;
        } else if (change instanceof Personalized c) {
            out.text(c.zone()).text(c.user());
            return 15;
        } else if (change instanceof Profiled c) {
            c.lastRead().writeTo(out);
            out.list(c.facts(), fact -> fact.writeTo(out));
            return 16;
        } else if (change instanceof ShapeEnd c) {
            out.count(c.pages()).count(c.slotLimit());
            return 11;
        } else if (change instanceof Queued c) {
            out.text(c.id()).text(c.task()).count(c.triesLeft());
            return 13;
        }
        Reembedded c = (Reembedded) change;
        writeLeaves(out.count(c.slot()).text(c.embedder()), c.leaves(), false);
        return 12;
    }

    /** Reads an entry, or fails with a {@link StorageException}. */
    public static Change decode(JournalEntry entry) {
        try {
            return read(entry.type(), new In(entry.body()));
        } catch (StorageException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new StorageException(
                    StorageException.Reason.DAMAGED, "A journal entry of type " + entry.type() + " is malformed.", e);
        }
    }

    private static Change read(int type, In in) {
        return switch (type) {
            case 1 ->
                new Created(
                        in.int64(),
                        in.text(),
                        in.count(),
                        in.flag(),
                        in.float64(),
                        in.float64(),
                        in.count(),
                        in.int64());
            case 2 -> readVersion(in);
            case FORGOTTEN -> new Forgotten(in.list(in::text));
            case 4 -> new Tagged(in.text(), in.list(in::text));
            case 5 -> new Linked(in.text(), readLinks(in));
            case 6, 17 ->
                new FedBack(
                        in.text(),
                        Feedback.of(FEEDBACK_TYPES.get(in.count()), in.text(), in.time()),
                        in.vector(),
                        type == 6 ? NO_VECTOR : in.vector());
            case 7 ->
                new Summarized(
                        readTree(in),
                        ~in.count(),
                        in.int64(),
                        in.int64(),
                        in.count(),
                        in.int64(),
                        in.text(),
                        in.vector());
            case 8 -> new Claimed(readTree(in), ~in.count(), in.int64(), in.int64());
            case 9 -> new Kept(in.count(), readVersion(in));
            case 10 -> new ShapePage(in.bytes());
            case 11 -> new ShapeEnd(in.count(), in.count());
            case 12 -> new Reembedded(in.count(), in.text(), readLeaves(in));
            case 13 -> new Queued(in.text(), in.text(), in.count());
            case 14 -> new Relinked(in.text(), in.list(() -> new LinkKey(in.text(), in.text())), readLinks(in));
            case 15 -> new Personalized(in.text(), in.text());
            case 16 -> new Profiled(WrittenFact.Source.read(in), in.list(() -> WrittenFact.read(in)));
            case ERASED -> new Erased(in.list(in::count), in.list(in::text));
            case 20 -> new Gone(in.count(), in.count(), in.count());
            case 21 -> new Blank();
            case OUTLINED ->
                new Outlined(
                        in.count(),
                        in.count(),
                        in.count(),
                        in.count(),
                        TreeOutline.read(in),
                        TreeOutline.read(in),
                        in.list(in::count));
            default ->
                throw new StorageException(
                        StorageException.Reason.NEWER_FORMAT,
                        "The journal has an entry of type " + type + ", which a newer Larch wrote. Upgrade Larch.");
        };
    }

    private static Tree readTree(In in) {
        return in.flag() ? Tree.TIME : Tree.TOPIC;
    }

    private static void writeLinks(Out out, List<Link> links) {
        out.list(links, link -> out.text(link.type()).text(link.target()).count(link.targetVersion()));
    }

    private static List<Link> readLinks(In in) {
        return in.list(() -> Link.of(in.text(), in.text(), in.count()));
    }

    private static void writeVersion(Out out, Remembered version) {
        Memory memory = version.memory();
        writeLeaves(
                MemoryCodec.write(out, memory),
                version.leaves(),
                memory.vector().isPresent());
    }

    private static Remembered readVersion(In in) {
        Memory memory = MemoryCodec.read(in).build();
        List<Leaf> leaves = readLeaves(in);
        memory.vector().ifPresent(own -> leaves.replaceAll(leaf -> new Leaf(leaf.length(), Units.of(own))));
        return new Remembered(memory, leaves);
    }

    private static void writeLeaves(Out out, List<Leaf> leaves, boolean ownVector) {
        out.list(leaves, leaf -> out.count(leaf.length()).vector(ownVector ? NO_VECTOR : leaf.vector()));
    }

    private static List<Leaf> readLeaves(In in) {
        return in.list(() -> new Leaf(in.count(), in.vector()));
    }
}
