package dev.larch.bench.recall.report;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/** Bars from zero, the highest first, with whiskers for their intervals. The bar of one name stands out. */
public record Bars(String title, Map<String, Interval> bars, String highlight) implements Plot {
    private static final int LEFT = 110;
    private static final int RIGHT = Svg.WIDTH - 56;
    private static final int STEP = 24;

    @Override
    public String svg() {
        List<Map.Entry<String, Interval>> sorted = bars.entrySet().stream()
                .sorted(Comparator.comparingDouble(bar -> -bar.getValue().mean()))
                .toList();
        double least = bars.values().stream().mapToDouble(Interval::low).reduce(0, Math::min);
        double most = bars.values().stream().mapToDouble(Interval::high).reduce(1, Math::max);
        DoubleUnaryOperator x = value -> LEFT + (RIGHT - LEFT) * (value - least) / (most - least);
        int bottom = Svg.TOP + STEP * sorted.size();
        Svg svg = new Svg(title, bottom + 10);
        double zero = x.applyAsDouble(0);
        double y = Svg.TOP + STEP / 2.0;
        for (Map.Entry<String, Interval> bar : sorted) {
            Interval value = bar.getValue();
            double end = x.applyAsDouble(value.mean());
            String colour = bar.getKey().equals(highlight) ? Svg.ACCENT : "#b4c0b9";
            svg.text(LEFT - 8, y, "end", Svg.INK, bar.getKey());
            svg.box(Math.min(zero, end), y - 8, Math.abs(end - zero), 16, colour);
            svg.line(x.applyAsDouble(value.low()), y, x.applyAsDouble(value.high()), y, Svg.INK, 1.5);
            svg.text(
                    x.applyAsDouble(Math.max(0, value.high())) + 6,
                    y,
                    "start",
                    Svg.INK,
                    Row.format("%.1f", value.mean()));
            y += STEP;
        }
        svg.line(zero, Svg.TOP, zero, bottom, Svg.INK, 1);
        return svg.finish();
    }
}
