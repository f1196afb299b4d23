package dev.larch.bench.recall.report;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The report as one HTML file, which has no script and loads nothing. */
final class Page {
    private static final String HEAD = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>Larch recall report</title>
            <style>
            body { font: 15px/1.5 system-ui, sans-serif; color: #1f2a24; background: #fff; }
            body { max-width: 1160px; margin: 2rem auto; padding: 0 1rem; }
            h2 { margin-top: 3rem; border-bottom: 2px solid #1b7a4b; }
            h3 { margin: 2rem 0 0; }
            h3::first-letter { text-transform: uppercase; }
            p { margin: .2rem 0 .8rem; color: #56635b; }
            nav a { margin-right: 1rem; color: #1b7a4b; white-space: nowrap; }
            div { overflow-x: auto; }
            table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
            th, td { padding: .2rem .7rem; text-align: right; border-bottom: 1px solid #e1e6e3; }
            th { border-color: #56635b; }
            .text { text-align: left; }
            svg { max-width: 100%; height: auto; margin-top: 1rem; vertical-align: top; }
            </style>
            <h1>Larch recall report</h1>
            """;

    private Page() {}

    static String render(Map<String, Object> settings, List<Table> tables) {
        StringBuilder html = new StringBuilder(HEAD);
        html.append(element(
                "p",
                settings.entrySet().stream()
                        .map(setting -> setting.getKey() + ": " + setting.getValue())
                        .collect(Collectors.joining(" · "))));
        List<String> datasets =
                tables.stream().map(table -> table.dataset).distinct().toList();
        html.append("<nav>");
        for (int i = 0; i < datasets.size(); i++) {
            html.append("<a href=\"#set" + i + "\">" + escape(datasets.get(i)) + "</a> ");
        }
        html.append("</nav>\n");
        for (int i = 0; i < datasets.size(); i++) {
            String dataset = datasets.get(i);
            html.append("<h2 id=\"set" + i + "\">" + escape(dataset) + "</h2>\n");
            tables.stream().filter(table -> table.dataset.equals(dataset)).forEach(table -> add(table, html));
        }
        return html.append("</html>\n").toString();
    }

    static String escape(String text) {
        return Terminal.harmless(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    private static void add(Table table, StringBuilder html) {
        html.append(element("h3", table.name)).append(element("p", table.note)).append("<div><table>\n<tr>");
        List<String> columns = table.columns();
        columns.forEach(column -> html.append(cell("th", table.isText(column), column)));
        for (Row row : table.rows) {
            html.append("</tr>\n<tr>");
            columns.forEach(column -> html.append(cell("td", table.isText(column), Table.text(row, column))));
        }
        html.append("</tr>\n</table></div>\n");
        table.plots.forEach(plot -> html.append(plot.svg()));
    }

    private static String cell(String tag, boolean isText, String content) {
        return "<" + tag + (isText ? " class=\"text\">" : ">") + escape(content) + "</" + tag + ">";
    }

    private static String element(String tag, String content) {
        return "<" + tag + ">" + escape(content) + "</" + tag + ">\n";
    }
}
