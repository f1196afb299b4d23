package dev.larch.bench.recall.method;

import dev.larch.Tree;
import dev.larch.bench.data.Item;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The indexes over one space's memories. Each is built when a method first needs it, and then shared. */
public final class Indexes implements AutoCloseable {
    private final Setup setup;
    private final List<Item> items;
    private final List<Shape> shapes = new ArrayList<>();
    private @Nullable Store balanced;
    private @Nullable Store published;

    public Indexes(Setup setup, List<Item> items) {
        this.setup = setup;
        this.items = items;
    }

    /** The trees built so far. */
    public List<Shape> shapes() {
        return List.copyOf(shapes);
    }

    @Override
    public void close() {
        if (balanced != null) {
            balanced.close();
        }
        if (published != null) {
            published.close();
        }
    }

    List<Item> items() {
        return items;
    }

    Store balanced() {
        if (balanced == null) {
            balanced = new Store(setup);
            balanced.load(items);
            shapes.add(balanced.shape("larch, topic", Tree.TOPIC));
            shapes.add(balanced.shape("larch, time", Tree.TIME));
        }
        return balanced;
    }

    Store published() {
        if (published == null) {
            published = new Store(setup, builder -> builder.publishedRule(true));
            published.load(items);
            shapes.add(published.shape("memtree", Tree.TOPIC));
        }
        return published;
    }

    Raptor raptor() {
        Raptor raptor = new Raptor(setup, items);
        shapes.add(raptor.shape());
        return raptor;
    }
}
