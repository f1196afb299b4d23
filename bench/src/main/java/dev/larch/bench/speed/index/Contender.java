package dev.larch.bench.speed.index;

import java.util.List;
import java.util.Locale;

/** The indexes that are compared. */
public enum Contender {
    LARCH("dev.larch.bench.speed.index.LarchIndex"),
    /** The same code on the JDK that the project builds with. */
    LARCH_17("dev.larch.bench.speed.index.LarchIndex"),
    LUCENE("dev.larch.bench.peers.LuceneIndex"),
    LUCENE_QUANTIZED("dev.larch.bench.peers.LuceneIndex"),
    JVECTOR("dev.larch.bench.peers.JVectorIndex"),
    JVECTOR_NATIVE("dev.larch.bench.peers.JVectorIndex"),
    LANGCHAIN4J("dev.larch.bench.peers.LangChain4jIndex");

    private final String className;

    Contender(String className) {
        this.className = className;
    }

    /** The name in reports and on the command line. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean isPeer() {
        return this != LARCH && this != LARCH_17;
    }

    public boolean isGraphPeer() {
        return isPeer() && this != LANGCHAIN4J;
    }

    public List<String> jvmFlags() {
        return className.endsWith("JVectorIndex")
                ? List.of("-Djvector.enable_native_vectorization=" + (this == JVECTOR_NATIVE))
                : List.of();
    }

    Index create(float[][] vectors) {
        try {
            return Class.forName(className)
                    .asSubclass(Index.class)
                    .getConstructor(Contender.class, float[][].class)
                    .newInstance(this, vectors);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "Cannot start " + label() + ": " + (e.getCause() == null ? e : e.getCause()), e);
        }
    }
}
