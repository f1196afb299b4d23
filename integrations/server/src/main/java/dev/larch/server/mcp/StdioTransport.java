package dev.larch.server.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.JsonBytes;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * One message a line. Tool calls run on a thread of their own, in the order in which they came, so that a recall sees
 * the write before it; the reader answers all else at once.
 */
public final class StdioTransport implements AutoCloseable {
    /** The bytes of the calls that may wait. Past it, a pipe of calls is read only as fast as they are answered. */
    private static final int BACKLOG = 2 * JsonBytes.MAX;

    private static final int BYTES_BESIDE_A_LINE = 4_096;

    private final McpSession session;
    private final PrintStream out;
    private final ExecutorService worker = Executors.newSingleThreadExecutor(work -> daemon(work, "larch-mcp-call"));
    private final Semaphore backlog = new Semaphore(BACKLOG);
    private final Object calling = new Object();

    /** Calls start when the input that is at hand has been read, since it may hold their cancellation. */
    private final List<Answer> held = new ArrayList<>();

    private volatile boolean closed;
    private volatile @Nullable IOException failure;

    public StdioTransport(GrantedTools tools, PrintStream out) {
        this.session = new McpSession(tools, new RunningCalls(), "stdio", null);
        this.out = out;
    }

    /** Reads on a daemon thread, since nothing can interrupt a read of standard input. */
    public void listen(InputStream in, Runnable whenAllIsAnswered) {
        InputStream lines = new BufferedInputStream(new FilterInputStream(in) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                if (available() == 0) {
                    startHeldCalls();
                }
                return super.read(buffer, offset, length);
            }
        });
        daemon(() -> readAll(lines, whenAllIsAnswered), "larch-mcp").start();
    }

    private static Thread daemon(Runnable work, String name) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }

    private void readAll(InputStream in, Runnable whenAllIsAnswered) {
        try {
            for (byte[] line = readLine(in); line != null && !closed; line = readLine(in)) {
                receive(line);
            }
        } catch (IOException e) {
            failure = e;
        } finally {
            startHeldCalls();
            worker.execute(whenAllIsAnswered);
            worker.shutdown();
        }
    }

    /** Keeps one byte more than the limit of a line that is too long, and returns null at the end of the input. */
    private static byte @Nullable [] readLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next;
        while ((next = in.read()) != -1 && next != '\n') {
            if (line.size() <= JsonBytes.MAX) {
                line.write(next);
            }
        }
        return next == -1 && line.size() == 0 ? null : line.toByteArray();
    }

    private void receive(byte[] line) {
        Answer answer = answer(line);
        var sent = answer.message().thenAccept(message -> message.ifPresent(this::send));
        if (!answer.calls().isEmpty()) {
            int size = line.length + BYTES_BESIDE_A_LINE;
            if (!backlog.tryAcquire(size)) {
                startHeldCalls();
                backlog.acquireUninterruptibly(size);
            }
            var unused = sent.whenComplete((done, failed) -> backlog.release(size));
            held.add(answer);
        }
    }

    private Answer answer(byte[] line) {
        JsonNode message;
        try {
            if (line.length > JsonBytes.MAX) {
                throw new IllegalArgumentException(
                        "The message is over the limit of " + (JsonBytes.MAX >> 20) + " MiB.");
            }
            message = JsonBytes.parse(line);
        } catch (IllegalArgumentException e) {
            return Answer.of(new RpcError(RpcError.PARSE_ERROR, e.getMessage()).answer(Json.object()));
        }
        return message.isMissingNode() ? Answer.NONE : session.receive(message);
    }

    private void startHeldCalls() {
        held.forEach(answer -> worker.execute(() -> run(answer)));
        held.clear();
    }

    private void run(Answer answer) {
        synchronized (calling) {
            if (!closed) {
                answer.runCalls();
            }
        }
    }

    private synchronized void send(JsonNode message) {
        out.print(Json.write(message) + "\n");
        out.flush();
    }

    /** Waits for the call that is running to be answered, and starts no other. */
    @Override
    public void close() throws IOException {
        closed = true;
        synchronized (calling) {
            IOException failed = failure;
            if (failed != null) {
                throw failed;
            }
        }
    }
}
