package dev.larch.bench.speed.engine;

import java.util.List;

/**
 * All that is measured of the engine.
 *
 * @param footings one for each size, smallest first; the rest is of the largest
 */
public record EngineResult(String jvm, List<Footing> footings, Tail tail, Opening opening, Embedding embedding) {}
