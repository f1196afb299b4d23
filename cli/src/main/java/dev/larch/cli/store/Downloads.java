package dev.larch.cli.store;

import dev.larch.cli.shell.Progress;
import dev.larch.cli.shell.Shell;
import dev.larch.onnx.ModelHub;
import org.jspecify.annotations.Nullable;

/** Shows a model's download: a line for each large file, and then a bar, or without a terminal a line per quarter. */
final class Downloads implements ModelHub.Progress, AutoCloseable {
    private static final long MEGABYTE = 1_000_000;

    private final Shell shell;
    private @Nullable Progress bar;
    private long quarters;

    Downloads(Shell shell) {
        this.shell = shell;
    }

    ModelHub hub() {
        return new ModelHub(shell.environment(), this);
    }

    @Override
    public void downloaded(String file, long bytes, long total) {
        if (total >= 0 && total < MEGABYTE) {
            return;
        }
        if (bytes == 0) {
            close();
            shell.tell("Downloading " + file + (total < 0 ? "" : ", " + total / MEGABYTE + " MB"));
            bar = new Progress(shell, "MB", total < 0 ? Progress.UNKNOWN : total / MEGABYTE);
            quarters = 0;
        } else if (bar != null && bar.isShown()) {
            bar.reach(bytes / MEGABYTE);
        } else if (total > 20 * MEGABYTE && 4 * bytes / total > quarters) {
            quarters = 4 * bytes / total;
            shell.tell("  " + 25 * quarters + "%");
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
