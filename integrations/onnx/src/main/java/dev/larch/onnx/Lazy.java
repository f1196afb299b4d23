package dev.larch.onnx;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made once, on first use. A failed attempt is made again by the next caller. */
final class Lazy<T> {
    private final Supplier<T> source;
    private volatile @Nullable T value;

    Lazy(Supplier<T> source) {
        this.source = source;
    }

    synchronized T get() {
        T loaded = value;
        if (loaded == null) {
            loaded = source.get();
            value = loaded;
        }
        return loaded;
    }

    boolean isLoaded() {
        return value != null;
    }

    void ifLoaded(Consumer<T> action) {
        T loaded = value;
        if (loaded != null) {
            action.accept(loaded);
        }
    }
}
