package dev.larch.internal.recall;

import dev.larch.Filter;
import dev.larch.Hit;
import dev.larch.Intent;
import dev.larch.Profile;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.internal.profile.ProfileEntry;
import dev.larch.internal.recall.pack.Finding;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.weight.Weights;
import dev.larch.internal.state.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;

/**
 * A recall whose context starts with the profile. A memory that the profile quotes stays a hit, and gets no line.
 *
 * @param rest the other hits, packed into what the profile has left of the budget
 */
record ProfiledRecall(ProfileSection section, List<Hit> hits, Recall rest, ToIntFunction<String> counter)
        implements Recall {
    private static final String RECALLED = "Recalled:";

    /**
     * What to put the profile before.
     *
     * @param shown the memories that the prompt has already
     * @param instruct false if the prompt has the instructions already
     */
    record Request(
            String space,
            Query query,
            Question question,
            Intent plan,
            OptionalInt budget,
            Set<String> shown,
            boolean instruct) {}

    /** {@code pack} makes a recall of findings within a budget.  */
    static ProfiledRecall of(
            Recaller recaller,
            Request request,
            Collection<Finding> found,
            BiFunction<OptionalInt, Collection<Finding>, Recall> pack) {
        Query query = request.query();
        Instant now = query.asOf().orElseGet(recaller.clock()::instant);
        boolean past = query.asOf().isPresent();
        ProfileChoice choice = recaller.spaces()
                .read(
                        request.space(),
                        state -> ProfileChoice.of(
                                new Scope(state, Filter.all(), now, past),
                                new Scope(state, query.filter(), now, past),
                                request.question(),
                                request.plan(),
                                Weights.TREE));
        ProfileSection section = fill(recaller, request, choice);
        List<Finding> quoted = found.stream()
                .filter(finding ->
                        finding.space().equals(request.space()) && section.quotes(finding.id(), finding.text()))
                .toList();
        List<Finding> others =
                found.stream().filter(finding -> !quoted.contains(finding)).toList();
        int budget = request.budget().orElse(Integer.MAX_VALUE);
        int room = budget
                - section.tokens()
                - (section.tokens() == 0 ? 0 : recaller.tokens().applyAsInt(RECALLED + "\n"));
        // A user's counter need not add up over lines, so the budget is checked on the text that is returned.
        while (true) {
            Recall rest = room > 0
                    ? pack.apply(request.budget().isEmpty() ? request.budget() : OptionalInt.of(room), others)
                    : pack.apply(OptionalInt.empty(), List.of());
            ProfiledRecall whole =
                    new ProfiledRecall(section, merge(rest.hits(), quoted, query), rest, recaller.tokens());
            int excess = request.budget().isEmpty() ? 0 : whole.tokens() - budget;
            if (excess <= 0 || room <= 0) {
                return whole;
            }
            room -= excess;
        }
    }

    private static ProfileSection fill(Recaller recaller, Request request, ProfileChoice choice) {
        ProfileSection section = new ProfileSection(recaller.lines(), recaller.tokens());
        int budget = request.budget().orElse(Integer.MAX_VALUE);
        if (request.instruct()) {
            section.addInstructions(choice.always(), budget);
        }
        section.addFacts(unshown(choice.always(), request), budget);
        int used = section.tokens();
        section.addFacts(unshown(choice.bearing(), request), used + (int) ((budget - used) * choice.share()));
        return section;
    }

    private static List<ProfileEntry> unshown(List<ProfileEntry> entries, Request request) {
        return entries.stream()
                .filter(entry -> !request.shown().containsAll(entry.sources()))
                .toList();
    }

    private static List<Hit> merge(List<Hit> packed, List<Finding> quoted, Query query) {
        List<Hit> hits = new ArrayList<>(packed);
        Comparator<Hit> order = query.order() == Query.Order.TIME
                ? Comparator.comparingLong(hit -> ((Finding) hit).subject().time())
                : Comparator.comparingDouble(hit -> -hit.score());
        for (Finding finding : quoted) {
            int place = 0;
            while (place < hits.size() && order.compare(hits.get(place), finding) <= 0) {
                place++;
            }
            hits.add(query.order() == Query.Order.GENERAL_TO_SPECIFIC ? hits.size() : place, finding);
        }
        return List.copyOf(hits);
    }

    @Override
    public List<Profile.Entry> profile() {
        return section.entries();
    }

    @Override
    public String instructions() {
        return section.instructions();
    }

    @Override
    public String background() {
        String recalled = rest.context();
        boolean headed = !recalled.isEmpty() && !section.entries().isEmpty();
        return ProfileSection.paragraphs(section.about(), headed ? RECALLED : "", recalled);
    }

    @Override
    public String context() {
        return ProfileSection.paragraphs(instructions(), background());
    }

    @Override
    public int tokens() {
        String context = context();
        return context.isEmpty() ? 0 : counter.applyAsInt(context);
    }

    @Override
    public String query() {
        return rest.query();
    }

    @Override
    public List<String> leftOut() {
        return rest.leftOut();
    }

    @Override
    public Intent intent() {
        return rest.intent();
    }

    @Override
    public boolean nothingRelevant() {
        return rest.nothingRelevant();
    }

    @Override
    public List<String> unknownNames() {
        return rest.unknownNames();
    }

    @Override
    public long comparisons() {
        return rest.comparisons();
    }

    @Override
    public long postings() {
        return rest.postings();
    }

    @Override
    public long timeNodes() {
        return rest.timeNodes();
    }

    @Override
    public List<String> visited() {
        return rest.visited();
    }

    @Override
    public String toString() {
        return "Recall" + hits;
    }
}
