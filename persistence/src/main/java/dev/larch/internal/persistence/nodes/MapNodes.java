package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Nodes in Chronicle maps.
 *
 * <p>A value shorter than {@link FixedMap#MAX_VALUE} is stored as it is. A longer one is split: its key holds exactly
 * that many bytes, which are its length (4), the key of its first further piece (8) and its start. The further pieces
 * have descending negative keys.
 */
public final class MapNodes implements Nodes, MapChain.MapMaker {
    private static final int PIECE = FixedMap.MAX_VALUE;
    private static final int IN_HEAD = PIECE - Integer.BYTES - Long.BYTES;

    private final MapChain chain;
    private @Nullable MapDirectory home;
    private @Nullable IndexFile index;
    private long nextPiece;
    private boolean changed;
    private boolean allInFiles;

    /** Makes a store in the directory's files, or in native memory if there is no directory. */
    @SuppressWarnings("ConstructorLeaksThis") // The chain does not call its maker before the first insert.
    MapNodes(@Nullable MapDirectory home, List<FixedMap> maps, long nextPiece, @Nullable IndexFile index) {
        this.home = home;
        this.index = index;
        this.chain = new MapChain(this, maps);
        this.nextPiece = nextPiece;
        this.allInFiles = home != null;
    }

    public static MapNodes empty(@Nullable MapDirectory home) {
        return new MapNodes(home, List.of(), -1, null);
    }

    @Override
    public byte @Nullable [] get(long key) {
        return join(key, chain::get);
    }

    /** Puts a value together from what the maps hold. */
    static byte @Nullable [] join(long key, LongFunction<byte @Nullable []> maps) {
        byte[] stored = maps.apply(key);
        if (stored == null || stored.length < PIECE) {
            return stored;
        }
        ByteBuffer head = ByteBuffer.wrap(stored);
        int length = head.getInt();
        long firstPiece = head.getLong();
        // The pieces are found before their room is taken, so that a garbled length allocates nothing.
        List<byte[]> pieces = new ArrayList<>();
        long found = IN_HEAD;
        while (found < length) {
            byte[] piece = maps.apply(firstPiece - pieces.size());
            if (piece == null) {
                break;
            }
            pieces.add(piece);
            found += piece.length;
        }
        if (found != length) {
            throw new StorageException(Reason.DAMAGED, "The node store lacks a part of the value " + key + ".");
        }
        ByteBuffer value = ByteBuffer.allocate(length).put(head);
        pieces.forEach(value::put);
        return value.array();
    }

    @Override
    public void put(long key, byte[] value) {
        remove(key);
        if (value.length < PIECE) {
            chain.insert(key, value);
            return;
        }
        ByteBuffer head = ByteBuffer.allocate(PIECE).putInt(value.length).putLong(nextPiece);
        chain.insert(key, head.put(value, 0, IN_HEAD).array());
        for (int from = IN_HEAD; from < value.length; from += PIECE) {
            chain.insert(nextPiece--, Arrays.copyOfRange(value, from, Math.min(value.length, from + PIECE)));
        }
    }

    @Override
    public void remove(long key) {
        touch();
        byte[] stored = chain.remove(key);
        if (stored != null && stored.length == PIECE) {
            ByteBuffer head = ByteBuffer.wrap(stored);
            int length = head.getInt();
            long piece = head.getLong();
            for (int from = IN_HEAD; from < length; from += PIECE) {
                chain.remove(piece--);
            }
        }
    }

    /** The maps are only a cache, so a disk that has no room for one is no reason to refuse a read or a write. */
    @Override
    public FixedMap create(long capacity) {
        if (home != null && allInFiles) {
            try {
                return home.createMap(capacity);
            } catch (IOException e) {
                Log.warn("A space's nodes stay in memory until it is opened again, because its maps cannot grow", e);
                allInFiles = false;
            }
        }
        return FixedMap.anonymous(capacity);
    }

    @Override
    public void dispose(FixedMap map) {
        map.close();
        if (home != null) {
            home.release(map, changed);
        }
    }

    @Override
    public void touch() {
        if (!changed && home != null) {
            home.withdraw();
        }
        changed = true;
    }

    @Override
    public boolean worthSaving() {
        return changed && allInFiles;
    }

    @Override
    public <T> T readIndex(Function<NodeStore, T> reader) {
        return home == null || index == null ? reader.apply(this) : home.read(index, reader);
    }

    @Override
    public void dropIndex() {
        touch();
        releaseIndex();
    }

    private void releaseIndex() {
        if (home != null && index != null) {
            home.release(index, changed);
        }
        index = null;
    }

    @Override
    public void save(JournalPosition position, Consumer<NodeStore> author, boolean alike) {
        if (home != null && worthSaving()) {
            index = home.save(author, index, alike).orElse(null);
            chain.maps().forEach(FixedMap::close);
            changed = index == null || !allInFiles || !home.publish(position, nextPiece, chain.maps(), index);
        }
        close();
    }

    @Override
    public void close() {
        releaseIndex();
        chain.maps().forEach(this::dispose);
        chain.maps().clear();
        home = null;
    }
}
