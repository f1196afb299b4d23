package dev.larch.bench.recall.report;

/** A picture of some of a table's figures. */
public sealed interface Plot permits Bars, Lines {
    String svg();
}
