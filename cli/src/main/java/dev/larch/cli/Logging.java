package dev.larch.cli;

import dev.larch.cli.shell.Shell;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Shows Larch's own warnings, one line each. Its libraries' logs are noise to a user, and can quote a password. */
final class Logging extends Handler {
    /** The log manager holds loggers weakly, and would forget the level. */
    private static final Logger LARCH = Logger.getLogger("dev.larch");

    private final Shell shell;
    private final boolean debug;

    private Logging(Shell shell) {
        this.shell = shell;
        this.debug = shell.variable("LARCH_DEBUG").isPresent();
    }

    static void sendTo(Shell shell) {
        Logging handler = new Logging(shell);
        LogManager.getLogManager().reset();
        Logger.getLogger("").setLevel(handler.debug ? Level.INFO : Level.OFF);
        Logger.getLogger("").addHandler(handler);
        LARCH.setLevel(handler.debug ? Level.FINE : Level.WARNING);
    }

    static String trace(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }

    @Override
    public void publish(LogRecord record) {
        String source = debug ? record.getLoggerName() : "larch: warning";
        shell.tell(source + ": " + new SimpleFormatter().formatMessage(record));
        if (debug && record.getThrown() != null) {
            shell.tell(trace(record.getThrown()));
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
