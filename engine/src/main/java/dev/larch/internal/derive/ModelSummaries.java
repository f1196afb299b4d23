package dev.larch.internal.derive;

import dev.larch.LarchException;
import dev.larch.Tree;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Claimed;
import dev.larch.internal.entry.Change.Summarized;
import dev.larch.internal.entry.Units;
import dev.larch.internal.model.Distrust;
import dev.larch.internal.model.ModelSummarizer;
import dev.larch.internal.model.Models;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.state.Summaries;
import dev.larch.internal.state.SummaryTable.Stamp;
import dev.larch.internal.summary.Lines;
import dev.larch.internal.summary.Staleness;
import dev.larch.internal.summary.SummaryRequest;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;

/**
 * Has a model write summaries, at a bounded cost. A node is due when it has none, has doubled, or is a finished
 * stretch of time. Other stale nodes are written again only from an allowance that writes earn.
 */
final class ModelSummaries implements Derivation {
    private static final double CALLS_PER_MEMORY = 0.35;
    private static final double CALLS_PER_WRITE = 0.45;
    private static final double MOST_SAVED = 64;
    private static final int CALLS_PER_TURN = 16;
    private static final int MOST_REFUSED = 10_000;
    private static final float[] NO_ROUTE = {};

    private record Place(String space, Tree tree, int node) {}

    private final Spaces spaces;
    private final Models models;
    private final Clock clock;
    private final boolean shared;
    private final long replica = ThreadLocalRandom.current().nextLong();

    /** Tried last, so that one node that a model always refuses does not hold up the others. */
    private final Set<Place> refused = new LinkedHashSet<>();

    /** The sizes that nodes had when their summaries were not believed. Such a node is tried again once it has doubled. */
    private final Map<Place, Integer> distrusted = new HashMap<>();

    private final AtomicReference<Double> allowance = new AtomicReference<>(0.0);
    private boolean claimedElsewhere;

    /** Whether the last write left calls unpaid. A small tree regroups often, so its new topics wait meanwhile. */
    private volatile boolean inDebt;

    /** With {@code shared}, other replicas do the same work, so a call is claimed in the journal before it is made. */
    ModelSummaries(Spaces spaces, Models models, Clock clock, boolean shared) {
        this.spaces = spaces;
        this.models = models;
        this.clock = clock;
        this.shared = shared;
    }

    @Override
    public void added(int memories) {
        inDebt = allowance.updateAndGet(calls -> calls + CALLS_PER_WRITE + CALLS_PER_MEMORY * memories) < 0;
    }

    /** Unless it is {@code complete}, a run is short, so that spaces take turns. */
    @Override
    public Optional<Duration> run(String space, boolean complete, BooleanSupplier busy) {
        List<Place> places = new ArrayList<>();
        for (Tree tree : List.of(Tree.TIME, Tree.TOPIC)) {
            spaces.write(space, (state, changes) -> changes.addAll(reusable(scope(state), tree)));
            spaces.read(space, state -> Staleness.prose(scope(state), tree, complete))
                    .forEach((int node) -> places.add(new Place(space, tree, node)));
        }
        List<Place> lastTried = List.copyOf(refused);
        places.sort(Comparator.comparingInt(place -> refused.contains(place) ? lastTried.indexOf(place) : -1));
        claimedElsewhere = false;
        int calls = 0;
        for (Place place : places) {
            calls += write(place) ? 1 : 0;
            if (!complete
                    && calls >= CALLS_PER_TURN
                    && (busy.getAsBoolean() || calls >= places.size() / CALLS_PER_TURN)) {
                return Optional.of(Duration.ZERO);
            }
        }
        // Neither savings nor debts carry far, so that an old import does not decide today's calls.
        allowance.updateAndGet(saved -> Math.max(-MOST_SAVED, Math.min(MOST_SAVED, saved)));
        return claimedElsewhere ? Optional.of(models.caller().timeout()) : Optional.empty();
    }

    private Scope scope(SpaceView state) {
        return Scope.current(state, clock.instant());
    }

    /** After a regrouping, a node may have exactly the leaves that another one's summary covers. */
    private static List<Change> reusable(Scope scope, Tree name) {
        Summaries summaries = scope.state().summaries(name);
        Hierarchy tree = scope.state().tree(name);
        List<Change> reused = new ArrayList<>();
        for (int node : Staleness.prose(scope, name, false)) {
            long leaves = tree.fingerprint(node);
            int other = summaries.prose().covering(leaves);
            Stamp stamp = summaries.prose().stamps().find(other);
            if (stamp != null
                    && scope.now() < stamp.until()
                    && !summaries.prose().fresh(other, scope.now())) {
                String text = summaries.proseOf(other);
                reused.add(new Summarized(name, node, leaves, leaves, stamp.size(), stamp.until(), text, NO_ROUTE));
            }
        }
        return reused;
    }

    /** Says whether the model was called. */
    private boolean write(Place place) {
        Optional<PendingSummary> due = spaces.read(place.space(), state -> pending(scope(state), place));
        if (shared && due.isPresent() && !due.get().request().fits()) {
            due = spaces.write(place.space(), (state, changes) -> {
                Optional<PendingSummary> still = pending(scope(state), place);
                long until = Units.micros(
                        clock.instant().plus(models.caller().timeout().multipliedBy(2)));
                still.ifPresent(claimed -> changes.add(new Claimed(place.tree(), place.node(), replica, until)));
                return still;
            });
        }
        if (due.isEmpty()) {
            return false;
        }
        SummaryRequest request = due.get().request();
        try {
            String text = request.fits() ? String.join("\n", request.parts()) : call(place, request);
            due.get()
                    .deliver(
                            spaces,
                            place.space(),
                            isDoubtful(place, request, text) ? Summaries.DOUBTED + text : text,
                            NO_ROUTE);
        } catch (LarchException e) {
            Distrust.rethrowOther(e);
            distrust(place, request.memories());
        }
        return !request.fits();
    }

    /** What is made of a doubted summary is doubted too. */
    private boolean isDoubtful(Place place, SummaryRequest request, String text) {
        return models.summarizer() instanceof ModelSummarizer
                && (ModelSummarizer.isDoubtful(text, request)
                        || spaces.read(
                                place.space(), state -> hasDoubtedChild(scope(state), place.tree(), place.node())));
    }

    private static boolean hasDoubtedChild(Scope scope, Tree name, int node) {
        Hierarchy tree = scope.state().tree(name);
        return tree.contains(node)
                && Arrays.stream(tree.children(node))
                        .filter(child -> child < 0)
                        .anyMatch(child -> scope.state().summaries(name).isDoubted(child, scope.now())
                                || (tree.hasOnlyInnerChild(child) && hasDoubtedChild(scope, name, child)));
    }

    private void distrust(Place place, int memories) {
        if (distrusted.isEmpty()) {
            System.getLogger("dev.larch")
                    .log(
                            System.Logger.Level.WARNING,
                            "A summary by the language model said mostly what the memories do not. Built-in summaries stand in for such ones.");
        } else if (distrusted.size() == MOST_REFUSED) {
            distrusted.clear();
        }
        distrusted.put(place, memories);
        allowance.updateAndGet(calls -> calls - 1);
    }

    private String call(Place place, SummaryRequest request) {
        refused.remove(place);
        try {
            String text = models.summarize(request);
            allowance.updateAndGet(calls -> calls - 1);
            return text;
        } catch (LarchException e) {
            if (refused.size() == MOST_REFUSED) {
                refused.clear();
            }
            refused.add(place);
            throw e;
        }
    }

    private Optional<PendingSummary> pending(Scope scope, Place place) {
        SpaceView state = scope.state();
        Hierarchy tree = state.tree(place.tree());
        Summaries summaries = state.summaries(place.tree());
        int node = place.node();
        if (!tree.contains(node) || summaries.prose().fresh(node, scope.now()) || tree.hasOnlyInnerChild(node)) {
            return Optional.empty();
        }
        if (summaries.claimedByOther(node, replica, scope.now())) {
            claimedElsewhere = true;
            return Optional.empty();
        }
        Stamp last = summaries.prose().servable(node, scope.now());
        boolean grown = last == null || tree.size(node) >= 2 * last.size();
        boolean due = (grown && !(inDebt && place.tree() == Tree.TOPIC))
                || (place.tree() == Tree.TIME && finished(state.timeline(), node))
                || Objects.requireNonNull(allowance.get()) >= 1;
        Lines lines = Lines.of(state, clock);
        if (!due || SummaryRequest.needsNone(scope, lines, place.tree(), node)) {
            return Optional.empty();
        }
        return Optional.of(PendingSummary.of(scope, lines, place.tree(), node))
                .filter(pending -> !pending.request().parts().isEmpty()
                        && pending.request().memories() >= 2 * distrusted.getOrDefault(place, 0));
    }

    /** Whether a node has a later sibling within its session. A session itself may go on beside later ones. */
    private static boolean finished(ReadOnlyTimeTree tree, int node) {
        if (node == Hierarchy.ROOT) {
            return false;
        }
        int[] siblings = tree.children(tree.parent(node));
        return siblings[siblings.length - 1] != node
                && Arrays.stream(Leaves.path(tree, tree.parent(node))).anyMatch(tree::isSession);
    }
}
