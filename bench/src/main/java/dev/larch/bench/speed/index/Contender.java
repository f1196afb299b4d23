package dev.larch.bench.speed.index;

import java.util.List;
import java.util.Locale;

/** The indexes that are compared. A graph peer is built with a degree and a beam, by default 16 and 100. */
public enum Contender {
    LARCH("speed.index.LarchIndex"),
    /** The same code on the JDK that the project builds with. */
    LARCH_17("speed.index.LarchIndex"),
    LUCENE("peers.LuceneIndex"),
    LUCENE_QUANTIZED("peers.LuceneIndex"),
    JVECTOR("peers.JVectorIndex"),
    JVECTOR_NATIVE("peers.JVectorIndex"),
    LANGCHAIN4J("peers.LangChain4jIndex"),
    LUCENE_8_16("peers.LuceneIndex", 8, 16),
    LUCENE_16_16("peers.LuceneIndex", 16, 16),
    LUCENE_16_32("peers.LuceneIndex", 16, 32),
    LUCENE_32_200("peers.LuceneIndex", 32, 200),
    JVECTOR_16_16("peers.JVectorIndex", 16, 16),
    JVECTOR_16_32("peers.JVectorIndex", 16, 32);

    private static final int USUAL_DEGREE = 16;
    private static final int USUAL_BEAM = 100;

    private final String className;
    private final int degree;
    private final int beam;

    Contender(String className) {
        this(className, USUAL_DEGREE, USUAL_BEAM);
    }

    Contender(String className, int degree, int beam) {
        this.className = "dev.larch.bench." + className;
        this.degree = degree;
        this.beam = beam;
    }

    /** Lucene calls it M. */
    public int degree() {
        return degree;
    }

    public int beam() {
        return beam;
    }

    /** Whether it is a peer with other than the usual setting, which is measured only for the frontier. */
    public boolean isVariant() {
        return degree != USUAL_DEGREE || beam != USUAL_BEAM;
    }

    /** The name in reports and on the command line. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean isPeer() {
        return this != LARCH && this != LARCH_17;
    }

    /** Whether it is one of those that the targets are set against. */
    public boolean isGraphPeer() {
        return isPeer() && this != LANGCHAIN4J && !isVariant();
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
