package dev.larch.internal.space;

import dev.larch.Larch;
import java.nio.file.Path;
import java.util.function.LongConsumer;

/** Opens stores. The engine is not connected to the API yet. */
@SuppressWarnings("DoNotCallSuggester")
public final class Engine {
    private Engine() {}

    public static Larch open(Settings settings, Path directory) {
        throw new UnsupportedOperationException();
    }

    public static Larch inMemory(Settings settings) {
        throw new UnsupportedOperationException();
    }

    public static void reembed(Settings settings, Path directory, LongConsumer progress) {
        throw new UnsupportedOperationException();
    }
}
