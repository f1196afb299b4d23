package dev.larch.importers.file;

import dev.larch.importers.json.DisplayText;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** Finds the files in a folder, a zip or a gzip file, within the limits on nesting and unpacked size. */
public final class FileWalker {
    private static final int MAX_NESTING = 4;
    private static final long MIN_ALLOWANCE = 1L << 30;
    private static final int MAX_RATIO = 100;
    private static final int DEFLATES_BEST_RATIO = 1_032;
    private static final Set<String> READABLE =
            Set.of("json jsonl ndjson csv tsv tab txt text md markdown vtt srt zip gz".split(" ", -1));

    /** Also what macOS adds to a zip, and the lock that Office keeps beside an open file. */
    private static final Pattern HIDDEN = Pattern.compile("(^|/)(\\.[^./]|__MACOSX/|~\\$)");

    private record Member(String path, IORunnable read) {}

    private final BiConsumer<String, String> skipped;
    private final IOConsumer<InputFile> visitor;
    private final LongSupplier memories;
    private final long limit;
    private long allowance;

    /**
     * Tells {@code skipped} the reason and the path of each file that it passes over. A limit of 0 is the usual one.
     *
     * @param memories how many the visitor has found so far
     */
    public FileWalker(
            long limit, LongSupplier memories, BiConsumer<String, String> skipped, IOConsumer<InputFile> visitor) {
        this.limit = limit;
        this.memories = memories;
        this.skipped = skipped;
        this.visitor = visitor;
    }

    public void path(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            file(path, String.valueOf(path.getFileName()));
            return;
        }
        Path folder = path.toRealPath();
        try (Stream<Path> walk = Files.walk(folder)) {
            members(walk.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString().replace(File.separatorChar, '/'))
                    .map(member -> new Member(member, () -> file(path.resolve(member), member))));
        }
    }

    private void file(Path file, String path) throws IOException {
        allowance = allowanceFor(Files.size(file));
        try (InputStream in = Files.newInputStream(file)) {
            unpack(new InputFile(file.toString(), path, in, false), file, 0);
        }
    }

    /** Reads a stream of this many bytes, or of an unknown number if it is live. */
    public void stream(InputFile file, long size) throws IOException {
        allowance = allowanceFor(size);
        unpack(file, null, 0);
    }

    private long allowanceFor(long size) {
        return limit > 0 ? limit : Math.max(MIN_ALLOWANCE, MAX_RATIO * size);
    }

    private void members(Stream<Member> members) throws IOException {
        List<Member> visible = members.filter(
                        member -> !HIDDEN.matcher(member.path()).find())
                .sorted(Comparator.comparing(Member::path))
                .toList();
        List<String> paths = visible.stream().map(Member::path).toList();
        Map<String, String> companions = ExportLayout.companions(paths);
        Map<String, String> extras = ExportLayout.extras(paths);
        for (Member member : visible) {
            String path = member.path();
            if (companions.containsKey(path)) {
                skipped.accept(companions.get(path), path);
            } else if (READABLE.contains(InputFile.extension(path))) {
                read(member, extras.get(path));
            } else {
                skipped.accept("not of a type that holds text", path);
            }
        }
    }

    /** One of an export's extras that fails before its first memory is no history, and must not stop the export. */
    private void read(Member member, @Nullable String placeOfExtra) throws IOException {
        long before = memories.getAsLong();
        try {
            member.read().run();
        } catch (MalformedInput fault) {
            if (placeOfExtra == null || memories.getAsLong() > before) {
                throw fault;
            }
            skipped.accept(placeOfExtra + ", and in no form that can be read", member.path());
        }
    }

    private void unpack(InputFile packed, @Nullable Path onDisk, int depth) throws IOException {
        String name = packed.name();
        InputStream in = new BufferedInputStream(packed.bytes(), 1 << 16);
        InputFile file = new InputFile(name, packed.path(), in, packed.live());
        in.mark(TarConstants.DEFAULT_RCDSIZE);
        byte[] magic = file.next(TarConstants.DEFAULT_RCDSIZE);
        in.reset();
        boolean gzip = GzipCompressorInputStream.matches(magic, magic.length);
        boolean zip = ZipArchiveInputStream.matches(magic, magic.length);
        if ((gzip || zip) && depth == MAX_NESTING) {
            throw new MalformedInput(name, "Archives are nested more than " + MAX_NESTING + " deep. Unpack them.");
        }
        try {
            if (gzip) {
                if (onDisk != null && DEFLATES_BEST_RATIO * Files.size(onDisk) > allowance) {
                    measure(name, onDisk);
                }
                try (InputStream plain = counted(new GZIPInputStream(in, 1 << 16), name)) {
                    unpack(
                            new InputFile(name, file.path().replaceFirst("(?i)\\.gz$", ""), plain, false),
                            null,
                            depth + 1);
                }
            } else if (zip) {
                // A zip's index is at its end, so one that is not a file is copied to one.
                try (SeekableByteChannel channel =
                                onDisk != null ? Files.newByteChannel(onDisk) : new Spool(in).channel();
                        ZipFile archive = open(channel)) {
                    entries(name, archive, depth);
                }
            } else if (TarArchiveInputStream.matches(magic, magic.length)) {
                throw new MalformedInput(name, "This is a tar archive. Unpack it, and import the folder.");
            } else {
                visitor.accept(file);
            }
        } catch (ZipException | EOFException e) {
            String cause = e.getMessage() == null ? "" : " (" + e.getMessage() + ")";
            throw new MalformedInput(name, "The archive is damaged or cut off" + cause + ".");
        }
    }

    /** Gzip states no size that can be trusted, and unpacking alone finds it far sooner than parsing would. */
    private void measure(String name, Path file) throws IOException {
        long before = allowance;
        try (InputStream packed = Files.newInputStream(file);
                InputStream plain = counted(new GZIPInputStream(packed, 1 << 16), name)) {
            plain.transferTo(OutputStream.nullOutputStream());
        }
        allowance = before;
    }

    private static ZipFile open(SeekableByteChannel channel) throws ZipException {
        try {
            return ZipFile.builder().setSeekableByteChannel(channel).get();
        } catch (IOException e) {
            throw new ZipException("its index cannot be read");
        }
    }

    private void entries(String name, ZipFile zip, int depth) throws IOException {
        if (zip.getEntry("[Content_Types].xml") != null || zip.getEntry("META-INF/manifest.xml") != null) {
            throw new MalformedInput(name, "This is an office document. Save it as CSV or as plain text.");
        }
        members(Collections.list(zip.getEntries()).stream()
                .filter(entry -> !entry.isDirectory())
                .map(entry -> new Member(entry.getName(), () -> entry(name, zip, entry, depth))));
    }

    private void entry(String name, ZipFile zip, ZipArchiveEntry entry, int depth) throws IOException {
        checkRoom(name, entry.getSize());
        try (InputStream in = counted(zip.getInputStream(entry), name)) {
            unpack(new InputFile(name + "/" + entry.getName(), entry.getName(), in, false), null, depth + 1);
        }
    }

    /** Charges unpacked bytes to the allowance, since an archive can lie about its sizes. */
    private InputStream counted(InputStream unpacked, String name) {
        return new ProxyInputStream(unpacked) {
            @Override
            protected void afterRead(int count) {
                checkRoom(name, count);
                allowance -= Math.max(count, 0);
            }
        };
    }

    private void checkRoom(String name, long bytes) {
        if (bytes > allowance) {
            throw new MalformedInput(
                    name,
                    limit > 0
                            ? "It unpacks to more than " + DisplayText.number(limit) + " bytes, which is the limit."
                            : "It unpacks to more than 1 GiB and more than " + MAX_RATIO
                                    + " times its size, which is the limit. If that is right, unpack it first.");
        }
    }
}
