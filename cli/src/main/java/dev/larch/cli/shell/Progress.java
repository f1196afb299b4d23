package dev.larch.cli.shell;

import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on standard error if the launcher found a terminal there, which is gone again when the work is done. */
public final class Progress implements AutoCloseable {
    /** The total of work whose size is not known. */
    public static final long UNKNOWN = -1;

    private static final String CLEAR_LINE = "\r\u001b[K";

    private final Shell shell;
    private final @Nullable ProgressBar bar;

    public Progress(Shell shell, String task, long total) {
        this.shell = shell;
        this.bar = shell.variable("LARCH_TERMINAL_COLUMNS")
                .filter(columns -> total != 0 && columns.matches("\\d{1,5}"))
                .map(Integer::parseInt)
                .map(columns -> new ProgressBarBuilder()
                        .setTaskName(task)
                        .setInitialMax(total)
                        .setStyle(ProgressBarStyle.UNICODE_BLOCK)
                        .setUpdateIntervalMillis(200)
                        .continuousUpdate()
                        .setConsumer(new DelegatingProgressBarConsumer(
                                line -> shell.err().print(CLEAR_LINE + line),
                                Math.min(columns < 20 ? 80 : columns, 100) - 1))
                        .build())
                .orElse(null);
    }

    public boolean isShown() {
        return bar != null;
    }

    public void reach(long done) {
        if (bar != null) {
            bar.stepTo(done);
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            shell.err().print(CLEAR_LINE);
        }
    }
}
