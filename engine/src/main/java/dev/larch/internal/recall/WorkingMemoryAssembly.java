package dev.larch.internal.recall;

import dev.larch.Filter;
import dev.larch.Hit;
import dev.larch.Memory;
import dev.larch.Profile;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.Tree;
import dev.larch.WorkingMemory;
import dev.larch.internal.entry.Units;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.profile.ProfileReader;
import dev.larch.internal.state.Listing;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import dev.larch.internal.summary.Extractor;
import dev.larch.internal.summary.Lines;
import dev.larch.internal.summary.Summary;
import dev.larch.internal.tree.Hierarchy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Assembles one working memory, as MemGPT does. Instructions and pinned memories may take half of the budget. Of the rest, the latest
 * turns may take half (most, if nothing is recalled) and the summary a fifth, and the recall gets what is left.
 */
public final class WorkingMemoryAssembly {
    private static final String PINNED = "Pinned:";
    private static final String EARLIER = "Earlier in this conversation:";
    private static final String RECALLED = "Recalled:";
    private static final String LATEST = "Latest turns:";
    private static final int PAYLOAD_BYTES_PER_TOKEN = 3;

    private final Recaller recaller;
    private final Lines lines;
    private final String session;
    private final int budget;
    private final List<Memory> pinned = new ArrayList<>();
    private final List<String> summary = new ArrayList<>();
    private final List<Memory> turns = new ArrayList<>();
    private final Set<String> shown = new HashSet<>();
    private final ProfileSection standing;
    private @Nullable ProfileSection about;
    private @Nullable Version lastEvicted;
    private int left;

    public WorkingMemoryAssembly(Recaller recaller, String session, int budget) {
        this.recaller = recaller;
        this.lines = recaller.lines();
        this.standing = new ProfileSection(lines, recaller.tokens());
        this.session = Limits.name("session", session);
        this.budget = Limits.range("token budget", budget, 1, Integer.MAX_VALUE);
    }

    public WorkingMemory run(String space, @Nullable Query query) {
        Optional<Instant> asOf = query == null ? Optional.empty() : query.asOf();
        Instant now = asOf.orElseGet(recaller.clock()::instant);
        Filter inSession = session.isEmpty() ? Filter.all() : Filter.all().session(session);
        recaller.spaces().read(space, state -> {
            Scope all = new Scope(state, Filter.all(), now, asOf.isPresent());
            if (query != null && query.profile()) {
                standing.addInstructions(new ProfileReader(all).instructions(), budget / 2);
            }
            left = budget - standing.tokens();
            pin(all);
            int rest = left;
            takeTurns(new Scope(state, inSession, now, asOf.isPresent()), query == null ? rest - rest / 5 : rest / 2);
            if (lastEvicted != null) {
                Filter evicted = inSession.until(Units.instant(lastEvicted.time).plusNanos(1_000));
                summarize(new Scope(state, evicted, now, asOf.isPresent()).without(shown), Math.min(left, rest / 5));
            }
            return this;
        });
        // A user's counter need not add up over lines, so the whole is counted, and parts go until it fits.
        WorkingMemory prompt = prompt(List.of(), "");
        while (prompt.tokens() > budget) {
            (!summary.isEmpty() ? summary : !turns.isEmpty() ? turns : pinned).remove(0);
            prompt = prompt(List.of(), "");
        }
        int room = budget - prompt.tokens() - cost("\n" + RECALLED);
        while (query != null && room > 0) {
            Recall recall = recaller.recall(space, query, OptionalInt.of(room), shown, false);
            if (recall instanceof ProfiledRecall profiled) {
                about = profiled.section();
                recall = profiled.rest();
            }
            WorkingMemory whole = prompt(recall.hits(), recall.context());
            if (whole.tokens() <= budget) {
                return whole;
            }
            room -= whole.tokens() - budget;
        }
        return prompt;
    }

    private void pin(Scope scope) {
        int room = budget / 2 - standing.tokens() - cost(PINNED);
        for (Version version : scope.state().catalog().pinned().stream()
                .filter(scope::contains)
                .sorted(Version::compare)
                .toList()) {
            Memory memory = scope.state().memory(version);
            if (standing.quotes(memory.id(), memory.text())) {
                shown.add(memory.id());
            } else if (cost(memory) <= room) {
                room -= cost(memory);
                left = budget - (budget / 2 - room);
                pinned.add(memory);
                shown.add(memory.id());
            }
        }
    }

    /** The latest turn may take all that is left, since a prompt makes little sense without it. */
    private void takeTurns(Scope scope, int share) {
        int reserved = left - share;
        left -= cost(LATEST);
        Listing.backwards(scope, version -> {
            if (shown.contains(version.id)) {
                return true;
            }
            Memory turn = scope.state().memory(version);
            int cost = cost(turn);
            if (cost > (turns.isEmpty() ? left : left - reserved)) {
                lastEvicted = version;
                return false;
            }
            left -= cost;
            turns.add(turn);
            return shown.add(turn.id());
        });
        Collections.reverse(turns);
    }

    /** A model's summary of the session comes first, and quotes from the evicted turns fill the rest. */
    private void summarize(Scope evicted, int share) {
        SpaceView state = evicted.state();
        int node = session.isEmpty() ? Hierarchy.ROOT : state.session(session);
        if (node == Hierarchy.NONE) {
            return;
        }
        List<String> sentences = new ArrayList<>();
        if (!evicted.past() && state.summaries(Tree.TIME).prose().servable(node, evicted.now()) != null) {
            sentences.addAll(Summary.of(Scope.current(state, Units.instant(evicted.now())), Tree.TIME, node)
                    .sentences(state, lines));
        }
        sentences.addAll(new Summary(Extractor.of(evicted, Tree.TIME, node), "", false).sentences(state, lines));
        int used = cost(EARLIER);
        for (String sentence : sentences) {
            if (used + cost(sentence) <= share) {
                used += cost(sentence);
                summary.add(sentence);
            }
        }
        left -= summary.isEmpty() ? 0 : used;
    }

    private WorkingMemory prompt(List<Hit> hits, String recalled) {
        String earlier = String.join("\n", summary);
        String background = ProfileSection.paragraphs(
                section(PINNED, text(pinned)),
                about == null ? "" : about.about(),
                section(EARLIER, earlier),
                section(RECALLED, recalled));
        String context = ProfileSection.paragraphs(standing.instructions(), background, section(LATEST, text(turns)));
        int tokens = (context.isEmpty() ? 0 : recaller.tokens().applyAsInt(context))
                + turns.stream().mapToInt(WorkingMemoryAssembly::payloadCost).sum();
        List<Profile.Entry> entries = new ArrayList<>(standing.entries());
        entries.addAll(about == null ? List.of() : about.entries());
        return new AssembledMemory(
                standing.instructions(),
                List.copyOf(entries),
                List.copyOf(pinned),
                earlier,
                hits,
                List.copyOf(turns),
                background,
                context,
                tokens);
    }

    private String text(List<Memory> memories) {
        return memories.stream()
                .filter(memory -> !memory.text().isEmpty())
                .map(memory -> lines.of(memory, memory.text()))
                .collect(Collectors.joining("\n"));
    }

    private static String section(String heading, String body) {
        return body.isEmpty() ? "" : heading + "\n" + body;
    }

    private int cost(Memory memory) {
        return memory.text().isEmpty() ? payloadCost(memory) : cost(lines.of(memory, memory.text()));
    }

    private int cost(String line) {
        return recaller.tokens().applyAsInt(line + "\n");
    }

    private static int payloadCost(Memory memory) {
        return memory.text().isEmpty()
                ? 1
                        + memory.payload()
                                .map(bytes -> bytes.length / PAYLOAD_BYTES_PER_TOKEN)
                                .orElse(0)
                : 0;
    }
}
