package dev.larch.server.http;

import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.LongSupplier;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.RequestLog;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.NanoTime;

/** What {@code /metrics} reports. No label names a space or a token, so the series are few and tell of nobody. */
final class PrometheusMetrics implements RequestLog {
    private static final double NANOS = 1e9;

    private final ByteBudget budget;
    private final Histogram requests = Histogram.builder()
            .name("larch_request_duration_seconds")
            .help("HTTP requests, from their first byte to the last of their answer.")
            .labelNames("route", "tool", "status")
            .classicOnly()
            .withoutExemplars()
            .build();

    PrometheusMetrics(ByteBudget budget) {
        this.budget = budget;
    }

    @Override
    public void log(Request request, Response response) {
        RequestLabels labels = RequestLabels.of(request);
        requests.labelValues(labels.route, labels.tool, String.valueOf(response.getStatus()))
                .observe(NanoTime.since(request.getBeginNanoTime()) / NANOS);
    }

    /** Reports the server's own figures, and the totals of {@link dev.larch.Larch#metrics}. */
    Reply reply(Map<String, Long> totals) {
        Runtime jvm = Runtime.getRuntime();
        MetricSnapshots all = MetricSnapshots.of(
                requests.collect(),
                counter("larch_operations", "Calls of the store and its models.", totals, ".count", 1),
                counter("larch_operation_failures", "Those that failed.", totals, ".failures", 1),
                counter("larch_operation_seconds", "The time that they took.", totals, ".nanos", NANOS),
                gauge("larch_request_budget_bytes", "The heap that large requests have taken.", budget::inUse),
                gauge("larch_requests_waiting", "Large requests that wait for room.", budget::waiting),
                gauge("larch_heap_used_bytes", "The heap in use.", () -> jvm.totalMemory() - jvm.freeMemory()),
                gauge("larch_heap_max_bytes", "The heap's limit.", jvm::maxMemory));
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, all);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Reply.bytes(200, PrometheusTextFormatWriter.CONTENT_TYPE, text.toByteArray());
    }

    private static MetricSnapshot counter(
            String name, String help, Map<String, Long> totals, String suffix, double unit) {
        return CounterWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames("operation")
                .callback(series -> totals.forEach((total, value) -> {
                    if (total.endsWith(suffix)) {
                        series.call(value / unit, total.substring(0, total.length() - suffix.length()));
                    }
                }))
                .build()
                .collect();
    }

    private static MetricSnapshot gauge(String name, String help, LongSupplier value) {
        return GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .callback(series -> series.call((double) value.getAsLong()))
                .build()
                .collect();
    }
}
