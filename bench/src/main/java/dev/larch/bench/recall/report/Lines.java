package dev.larch.bench.recall.report;

import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Percentages over a few evenly spaced steps. Each line is named at its end, and that of one name stands out. */
public record Lines(String title, List<String> steps, Map<String, List<Double>> lines, String highlight)
        implements Plot {
    private static final int LEFT = 44;
    private static final int RIGHT = Svg.WIDTH - 110;
    private static final int BOTTOM = 310;
    private static final int LABEL_HEIGHT = 13;
    private static final List<String> COLOURS = List.of(
            "#0b6fb8", "#c9650a", "#8a4fb0", "#c2334d", "#7a5a3a", "#0e8c96", "#b0489a", "#7d7d12", "#3b4a9e",
            "#b8860b", "#66706a");

    @Override
    public String svg() {
        Svg svg = new Svg(title, BOTTOM + 50);
        for (int percent = 0; percent <= 100; percent += 20) {
            svg.line(LEFT, y(percent), RIGHT, y(percent), Svg.GRID, 1);
            svg.text(LEFT - 8, y(percent), "end", Svg.INK, Integer.toString(percent));
        }
        for (int step = 0; step < steps.size(); step++) {
            svg.text(x(step), BOTTOM + 16, "middle", Svg.INK, steps.get(step));
        }
        List<String> names = List.copyOf(lines.keySet());
        double label = 0;
        for (Map.Entry<String, List<Double>> line : lines.entrySet().stream()
                .sorted(Comparator.comparingDouble(one -> -last(one.getValue())))
                .toList()) {
            boolean main = line.getKey().equals(highlight);
            String colour = main ? Svg.ACCENT : COLOURS.get(names.indexOf(line.getKey()) % COLOURS.size());
            List<Double> values = line.getValue();
            for (int step = 1; step < values.size(); step++) {
                svg.line(x(step - 1), y(values.get(step - 1)), x(step), y(values.get(step)), colour, main ? 3 : 1.4);
            }
            label = Math.max(label + LABEL_HEIGHT, y(last(values)));
            svg.line(RIGHT, y(last(values)), RIGHT + 16, label, colour, 0.5);
            svg.text(RIGHT + 20, label, "start", colour, line.getKey());
        }
        return svg.finish();
    }

    private double x(int step) {
        return LEFT + (RIGHT - LEFT) * (double) step / Math.max(1, steps.size() - 1);
    }

    private static double y(double percent) {
        return BOTTOM - (BOTTOM - Svg.TOP) * percent / 100;
    }

    private static double last(List<Double> values) {
        return values.get(values.size() - 1);
    }
}
