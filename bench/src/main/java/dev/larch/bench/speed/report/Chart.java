package dev.larch.bench.speed.report;

import static dev.larch.bench.speed.report.Tables.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** A line chart as SVG, which needs no fonts or display on the machine that draws it. Labels are not escaped. */
final class Chart {
    private static final int LEFT = 70;
    private static final int RIGHT = 560;
    private static final int TOP = 40;
    private static final int BOTTOM = 340;
    private static final String[] COLOURS = {
        "#0b6e4f", "#2a9d8f", "#8ab17d", "#6c757d", "#1d3557", "#d62828", "#f77f00", "#7b2cbf", "#c77dff", "#7f5539",
        "#e5989b", "#000000"
    };

    record Axis(String label, boolean logarithmic) {}

    private record Dot(double x, double y) {}

    /** An axis stretched over its values, from one pixel to another. */
    private record Scale(Axis axis, List<Double> ticks, int from, int to) {
        double pixel(double value) {
            double low = place(ticks.get(0));
            return from + (to - from) * (place(value) - low) / (place(ticks.get(ticks.size() - 1)) - low);
        }

        private double place(double value) {
            return axis.logarithmic() ? Math.log(value) : value;
        }
    }

    private final String title;
    private final Axis across;
    private final Axis up;
    private final Map<String, List<Dot>> lines = new LinkedHashMap<>();

    Chart(String title, Axis across, Axis up) {
        this.title = title;
        this.across = across;
        this.up = up;
    }

    void add(String line, double x, double y) {
        lines.computeIfAbsent(line, name -> new ArrayList<>()).add(new Dot(x, y));
    }

    String svg() {
        StringBuilder svg = new StringBuilder("""
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 390" font-family="sans-serif" font-size="12">
                <rect width="760" height="390" fill="white"/>
                """);
        svg.append(format("<text x='%d' y='22' font-size='15'>%s</text>%n", LEFT, title));
        if (!lines.isEmpty()) {
            Scale x = new Scale(across, ticks(across, Dot::x), LEFT, RIGHT);
            Scale y = new Scale(up, ticks(up, Dot::y), BOTTOM, TOP);
            grid(svg, x, y);
            int index = 0;
            for (Map.Entry<String, List<Dot>> line : lines.entrySet()) {
                line(svg, line.getKey(), line.getValue(), index++, x, y);
            }
        }
        return svg.append("</svg>\n").toString();
    }

    private void grid(StringBuilder svg, Scale x, Scale y) {
        for (double tick : x.ticks()) {
            svg.append(format("<path d='M%.1f %dV%d' stroke='#ddd'/>", x.pixel(tick), TOP, BOTTOM));
            svg.append(text(x.pixel(tick), BOTTOM + 18, "middle", number(tick)));
        }
        for (double tick : y.ticks()) {
            svg.append(format("<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, y.pixel(tick), RIGHT));
            svg.append(text(LEFT - 6, y.pixel(tick) + 4, "end", number(tick)));
        }
        svg.append(text((LEFT + RIGHT) / 2.0, BOTTOM + 38, "middle", across.label()));
        svg.append("<g transform='rotate(-90)'>")
                .append(text(-(TOP + BOTTOM) / 2.0, 14, "middle", up.label()))
                .append("</g>\n");
    }

    private static void line(StringBuilder svg, String name, List<Dot> dots, int index, Scale x, Scale y) {
        String colour = COLOURS[index % COLOURS.length];
        String stroke = format("stroke='%s' stroke-width='2'", colour)
                + (name.startsWith("larch") ? "" : " stroke-dasharray='6 3'");
        String points = dots.stream()
                .map(dot -> format("%.1f,%.1f", x.pixel(dot.x()), y.pixel(dot.y())))
                .collect(Collectors.joining(" "));
        svg.append(format("<polyline points='%s' fill='none' %s/>%n", points, stroke));
        for (Dot dot : dots) {
            svg.append(format(
                    "<circle cx='%.1f' cy='%.1f' r='2.5' fill='%s'/>", x.pixel(dot.x()), y.pixel(dot.y()), colour));
        }
        int legend = TOP + 6 + 20 * index;
        svg.append(format("%n<path d='M%d %dh24' %s/>", RIGHT + 16, legend, stroke));
        svg.append(text(RIGHT + 46, legend + 4, "start", name));
    }

    private static String text(double x, double y, String anchor, String text) {
        return format("<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>%n", x, y, anchor, text);
    }

    private static String number(double tick) {
        return tick >= 100
                ? format("%,.0f", tick)
                : new BigDecimal(tick, new MathContext(3)).stripTrailingZeros().toPlainString();
    }

    /** At least two round numbers that enclose the values. */
    private List<Double> ticks(Axis axis, ToDoubleFunction<Dot> coordinate) {
        DoubleSummaryStatistics range = lines.values().stream()
                .flatMap(List::stream)
                .mapToDouble(coordinate)
                .summaryStatistics();
        List<Double> ticks = new ArrayList<>();
        if (axis.logarithmic()) {
            for (double power = Math.floor(Math.log10(range.getMin())); isShort(ticks, range); power++) {
                ticks.add(Math.pow(10, power));
            }
        } else {
            double span = Math.max(range.getMax() - range.getMin(), range.getMax() / 100);
            double unit = Math.pow(10, Math.floor(Math.log10(span)));
            double step = span > 5 * unit ? unit : span > 2 * unit ? unit / 2 : unit / 5;
            for (double i = Math.floor(range.getMin() / step); isShort(ticks, range); i++) {
                ticks.add(i * step);
            }
        }
        return ticks;
    }

    private static boolean isShort(List<Double> ticks, DoubleSummaryStatistics range) {
        return ticks.size() < 2 || ticks.get(ticks.size() - 1) < range.getMax() * (1 - 1e-9);
    }
}
