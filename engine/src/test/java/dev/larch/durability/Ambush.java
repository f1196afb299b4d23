package dev.larch.durability;

import com.sun.jdi.AbsentInformationException;
import com.sun.jdi.Bootstrap;
import com.sun.jdi.IncompatibleThreadStateException;
import com.sun.jdi.Location;
import com.sun.jdi.Method;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Stops a child JVM at a random moment inside a given method, through the debugger's interface on loopback.
 *
 * <p>A kill on a timer would hardly ever hit work that takes a millisecond, and could not show that it had.
 */
final class Ambush implements AutoCloseable {
    private static final long PATIENCE = TimeUnit.MINUTES.toMillis(15);

    private final ListeningConnector connector = Bootstrap.virtualMachineManager().listeningConnectors().stream()
            .filter(listener -> listener.name().equals("com.sun.jdi.SocketListen"))
            .findFirst()
            .orElseThrow();
    private final Map<String, Connector.Argument> arguments = connector.defaultArguments();
    private final List<EventRequest> breakpoints = new ArrayList<>();
    private final Random random;
    private final String address;
    private VirtualMachine child;

    Ambush(Random random) throws IOException, IllegalConnectorArgumentsException {
        this.random = random;
        arguments.get("localAddress").setValue("127.0.0.1");
        arguments.get("timeout").setValue(Long.toString(PATIENCE));
        synchronized (Ambush.class) {
            String listening = connector.startListening(arguments);
            address = "127.0.0.1" + listening.substring(listening.lastIndexOf(':'));
        }
    }

    /** The flag that makes a JVM walk into this ambush. */
    String flag() {
        return "-agentlib:jdwp=transport=dt_socket,suspend=y,address=" + address;
    }

    /** Leaves the child suspended with the method on a stack, and returns the innermost line of Larch's on that stack. */
    String stopIn(String type, String method, int calls) throws Exception {
        child = connector.accept(arguments);
        ClassPrepareRequest loading = child.eventRequestManager().createClassPrepareRequest();
        loading.addClassFilter(type);
        loading.enable();
        boolean runOn = true;
        int linesToPass = 0;
        while (true) {
            EventSet events = child.eventQueue().remove(PATIENCE);
            if (events == null) {
                throw new AssertionError("The child hangs before " + type + "." + method);
            }
            Event event = events.eventIterator().next();
            if (event instanceof ClassPrepareEvent loaded) {
                breakOnEveryLine(loaded.referenceType().methodsByName(method));
                linesToPass = random.nextInt(calls * breakpoints.size());
            } else if (event instanceof BreakpointEvent hit && linesToPass-- == 0) {
                if (runOn) {
                    runOnForAMoment(events);
                }
                if (isInside(hit.thread(), hit.location().method())) {
                    return innermost(hit.thread());
                }
                // The method was quicker than that, so its next call is stopped right at one of its lines.
                runOn = false;
                linesToPass = random.nextInt(breakpoints.size());
                breakpoints.forEach(EventRequest::enable);
                child.resume();
                continue;
            }
            events.resume();
        }
    }

    private void runOnForAMoment(EventSet stop) {
        breakpoints.forEach(EventRequest::disable);
        stop.resume();
        LockSupport.parkNanos((long) Math.pow(10, random.nextDouble(4, 7.5)));
        child.suspend();
    }

    private void breakOnEveryLine(List<Method> methods) throws AbsentInformationException {
        if (methods.isEmpty()) {
            throw new AssertionError("The method that this phase names is gone");
        }
        for (Location line : methods.get(0).allLineLocations()) {
            breakpoints.add(child.eventRequestManager().createBreakpointRequest(line));
        }
        breakpoints.forEach(EventRequest::enable);
    }

    private static boolean isInside(ThreadReference thread, Method method) throws IncompatibleThreadStateException {
        return thread.status() != ThreadReference.THREAD_STATUS_ZOMBIE
                && thread.frames().stream()
                        .anyMatch(frame -> frame.location().method().equals(method));
    }

    private static String innermost(ThreadReference thread) throws IncompatibleThreadStateException {
        return thread.frames().stream()
                .map(StackFrame::location)
                .map(Location::toString)
                .filter(line -> line.startsWith("dev.larch") && !line.contains("$$Lambda"))
                .findFirst()
                .orElseThrow()
                .replaceAll(".*\\.", "");
    }

    @Override
    public void close() throws IOException, IllegalConnectorArgumentsException {
        synchronized (Ambush.class) {
            connector.stopListening(arguments);
        }
    }
}
