package dev.larch.cli.shell;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * Turns the first SIGTERM or SIGINT into a request to stop. A second one is left to the JVM, which ends at once.
 *
 * <p>A shutdown hook would not do: it runs beside Chronicle's own hook, which closes the maps under the requests that
 * are still finishing. {@code sun.misc.Signal} is exported for this use, and is called by reflection only because javac
 * warns of it in a way that cannot be suppressed.
 */
public final class StopSignal implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(StopSignal.class.getName());

    private final CountDownLatch stopped = new CountDownLatch(1);
    private final List<Undo> undos = new ArrayList<>();

    private interface Undo {
        void run() throws ReflectiveOperationException;
    }

    private StopSignal() {}

    public static StopSignal install() {
        StopSignal stop = new StopSignal();
        try {
            stop.handle("TERM");
            stop.handle("INT");
        } catch (ReflectiveOperationException e) {
            LOG.log(System.Logger.Level.WARNING, "This JVM hands over no signals, so one will stop Larch abruptly.", e);
        }
        return stop;
    }

    private synchronized void handle(String name) throws ReflectiveOperationException {
        Class<?> signalType = Class.forName("sun.misc.Signal");
        Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
        MethodHandle raise = MethodHandles.lookup().bind(this, "signalled", MethodType.methodType(void.class));
        Object handler =
                MethodHandleProxies.asInterfaceInstance(handlerType, MethodHandles.dropArguments(raise, 0, signalType));
        Object signal = signalType.getConstructor(String.class).newInstance(name);
        Method handle = signalType.getMethod("handle", signalType, handlerType);
        Object previous = handle.invoke(null, signal, handler);
        undos.add(() -> handle.invoke(null, signal, previous));
    }

    void signalled() {
        raise();
        close();
    }

    /** Asks to stop, as a signal does. */
    public void raise() {
        stopped.countDown();
    }

    /** Asks to stop once a process has ended, as the one that started this may have been killed. */
    @SuppressWarnings("FutureReturnValueIgnored") // Neither step can fail.
    public void raiseAfter(long process) {
        ProcessHandle.of(process).ifPresentOrElse(handle -> handle.onExit().thenRun(this::raise), this::raise);
    }

    public void await() throws InterruptedException {
        stopped.await();
    }

    @Override
    public synchronized void close() {
        try {
            for (Undo undo : undos) {
                undo.run();
            }
            undos.clear();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("A signal that was handed over cannot be handed back.", e);
        }
    }
}
