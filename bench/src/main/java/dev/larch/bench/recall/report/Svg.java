package dev.larch.bench.recall.report;

import static dev.larch.bench.recall.report.Row.format;

/** A drawing with a title, on its own white ground so that it also reads on a dark page. */
final class Svg {
    static final int WIDTH = 570;
    static final int TOP = 40;
    static final String ACCENT = "#1b7a4b";
    static final String INK = "#1f2a24";
    static final String GRID = "#e1e6e3";

    private final StringBuilder out = new StringBuilder();

    Svg(String title, int height) {
        out.append(format(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%1$d\" height=\"%2$d\""
                        + " viewBox=\"0 0 %1$d %2$d\" font-family=\"system-ui, sans-serif\" font-size=\"12\">\n"
                        + "<title>%3$s</title>\n",
                WIDTH, height, Page.escape(title)));
        box(0, 0, WIDTH, height, "#fff");
        out.append("<text x=\"10\" y=\"20\" font-size=\"13\" font-weight=\"600\">" + Page.escape(title) + "</text>\n");
    }

    void box(double x, double y, double width, double height, String colour) {
        out.append(format(
                "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"/>\n",
                x, y, width, height, colour));
    }

    void line(double x1, double y1, double x2, double y2, String colour, double width) {
        out.append(format(
                "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\" stroke-width=\"%.1f\"/>\n",
                x1, y1, x2, y2, colour, width));
    }

    /** The anchor is {@code start}, {@code middle} or {@code end}, and y is the middle of the line. */
    void text(double x, double y, String anchor, String colour, String text) {
        out.append(format(
                "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" fill=\"%s\">%s</text>\n",
                x, y + 4, anchor, colour, Page.escape(text)));
    }

    String finish() {
        return out + "</svg>\n";
    }
}
