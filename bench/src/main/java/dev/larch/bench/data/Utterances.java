package dev.larch.bench.data;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reads plain lines of dialogue, one utterance to a line. */
public final class Utterances {
    private Utterances() {}

    /**
     * Returns the first lines of a text file, gzipped or not, or of all those in a folder. A folder's files are read
     * in descending order of name, which gives Topical-Chat, Taskmaster and then SGD, the most varied first.
     */
    public static List<String> read(Path path, int count) {
        if (count < 1) {
            throw new IllegalArgumentException("The number of lines must be at least 1, but was " + count + ".");
        }
        List<String> lines = readUpTo(path, count);
        if (lines.size() < count) {
            throw new DataException(path + " has " + lines.size() + " lines of text, and " + count + " are needed.");
        }
        return lines;
    }

    /** As {@link #read}, but returns fewer lines if there are no more. */
    public static List<String> readUpTo(Path path, int count) {
        List<Path> files = new ArrayList<>(Source.files(path, ".txt", ".txt.gz"));
        files.sort(Comparator.reverseOrder());
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < files.size() && lines.size() < count; i++) {
            Source.of(files.get(i))
                    .text()
                    .lines()
                    .filter(line -> !line.isBlank())
                    .limit(count - lines.size())
                    .forEach(lines::add);
        }
        return lines;
    }
}
