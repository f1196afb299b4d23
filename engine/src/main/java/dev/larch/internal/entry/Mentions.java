package dev.larch.internal.entry;

import dev.larch.Link;
import dev.larch.internal.entry.Change.Blank;
import dev.larch.internal.entry.Change.Erased;
import dev.larch.internal.entry.Change.FedBack;
import dev.larch.internal.entry.Change.Linked;
import dev.larch.internal.entry.Change.Profiled;
import dev.larch.internal.entry.Change.Queued;
import dev.larch.internal.entry.Change.Relinked;
import dev.larch.internal.entry.Change.Tagged;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The memories that a change names by their ids, and what is left of it without some. Versions are not covered. */
public final class Mentions {
    private Mentions() {}

    public static Stream<String> of(Change change) {
        if (change instanceof Linked c) {
            return Stream.concat(Stream.of(c.id()), c.links().stream().map(Link::target));
        } else if (change instanceof Relinked c) {
            return Stream.concat(
                    Stream.concat(Stream.of(c.id()), c.removed().stream().map(LinkKey::target)),
                    c.put().stream().map(Link::target));
        } else if (change instanceof Profiled c) {
            return Stream.concat(
                    Stream.of(c.lastRead().id()), c.facts().stream().flatMap(Mentions::sources));
        } else if (change instanceof Erased c) {
            return c.ids().stream();
        } else if (change instanceof Tagged c) {
            return Stream.of(c.id());
        } else if (change instanceof FedBack c) {
            return Stream.of(c.id());
        }
        return change instanceof Queued c ? Stream.of(c.id()) : Stream.empty();
    }

    /** What a change that names some of these memories does to the others. Its bytes are never more. */
    public static Change without(Change change, Set<String> ids) {
        if (change instanceof Linked c && !ids.contains(c.id())) {
            return new Linked(c.id(), notTo(c.links(), ids));
        } else if (change instanceof Relinked c && !ids.contains(c.id())) {
            return new Relinked(
                    c.id(),
                    c.removed().stream()
                            .filter(key -> !ids.contains(key.target()))
                            .toList(),
                    notTo(c.put(), ids));
        } else if (change instanceof Profiled c) {
            return new Profiled(
                    ids.contains(c.lastRead().id()) ? new WrittenFact.Source("", 0) : c.lastRead(),
                    c.facts().stream()
                            .filter(fact -> sources(fact).noneMatch(ids::contains))
                            .toList());
        }
        return change instanceof Erased c ? new Erased(c.slots(), List.of()) : new Blank();
    }

    private static List<Link> notTo(List<Link> links, Set<String> ids) {
        return links.stream().filter(link -> !ids.contains(link.target())).toList();
    }

    private static Stream<String> sources(WrittenFact fact) {
        return fact.sources().stream().map(WrittenFact.Source::id);
    }
}
