package dev.larch.bench.speed.engine;

import java.util.List;

/**
 * All that is measured of the engine.
 *
 * @param atRest one for each size, smallest first; the rest is of the largest, but for the operations
 * @param operations every operation at each size, in the same order
 */
public record EngineResult(
        String jvm,
        List<AtRest> atRest,
        List<List<OperationCost>> operations,
        Tail tail,
        Opening opening,
        Embedding embedding) {}
