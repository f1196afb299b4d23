package dev.larch.internal.space;

import dev.larch.Memory;
import dev.larch.Profile;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Personalized;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.profile.Dismissals;
import dev.larch.internal.profile.ProfileEdit;
import dev.larch.internal.profile.ProfileReader;
import dev.larch.internal.recall.ProfileSection;
import dev.larch.internal.state.ProfileTags;
import dev.larch.internal.state.Role;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A space's profile, read afresh at each call. */
record LiveProfile(Engine engine, String name) implements Profile {
    private static final int LONGEST_CORRECTION = 2_000;

    private record Corrected(String entryId, String memoryId) {}

    @Override
    public List<Entry> entries() {
        return engine.spaces.read(name, state -> List.copyOf(new ProfileReader(scope(state)).entries()));
    }

    @Override
    public List<Entry> dismissed() {
        return engine.spaces.read(name, state -> List.copyOf(new Dismissals(scope(state)).entries()));
    }

    @Override
    public String instructions(int budget) {
        Limits.range("token budget", budget, 1, Integer.MAX_VALUE);
        return ProfileSection.instructions(
                engine.recaller,
                engine.spaces.read(name, state -> new ProfileReader(scope(state)).instructions()),
                budget);
    }

    @Override
    public void pin(String id) {
        edit(id, edit -> edit.mark(ProfileTags.PINNED));
    }

    @Override
    public void dismiss(String id) {
        edit(id, edit -> edit.mark(ProfileTags.DISMISSED));
    }

    @Override
    public void reset(String id) {
        edit(id, ProfileEdit::reset);
    }

    private void edit(String id, Function<ProfileEdit, List<Change>> edit) {
        Limits.requiredName("entry's id", id);
        engine.spaces.write(name, (state, changes) -> changes.addAll(edit.apply(new ProfileEdit(scope(state), id))));
    }

    @Override
    public Entry correct(String id, String text) {
        Limits.requiredName("entry's id", id);
        Limits.text("correction", text, LONGEST_CORRECTION);
        Corrected made = engine.writer.edit(name, draft -> {
            ProfileEdit edit = new ProfileEdit(scope(draft.state()), id);
            Memory correction = edit.correction(text);
            String after = edit.idAfter(text);
            // An id leaves out case and punctuation, so a correction of those is one more saying of the entry.
            draft.include(after.equals(id) ? List.of() : edit.mark(ProfileTags.DISMISSED));
            if (!after.equals(id) && draft.state().profile().hasMark(ProfileTags.DISMISSED + after)) {
                draft.include(new ProfileEdit(scope(draft.state()), after).reset());
            }
            return new Corrected(
                    after, draft.remember(List.of(correction)).get(0).id());
        });
        return engine.spaces.read(name, state -> new ProfileEdit(scope(state), made.entryId).corrected(made.memoryId));
    }

    @Override
    public Optional<ZoneId> zone() {
        return engine.spaces.read(name, state -> state.profile().zone());
    }

    @Override
    public void zone(@Nullable ZoneId zone) {
        personalize(old -> new Personalized(zone == null ? "" : zone.getId(), old.user()));
    }

    @Override
    public String user() {
        return engine.spaces.read(name, state -> state.profile().settings().user());
    }

    @Override
    public void user(String speaker) {
        if (Role.of(Limits.name("user's name", speaker)) == Role.MACHINE) {
            throw new IllegalArgumentException("\"" + speaker + "\" names an assistant or a tool; expected a person.");
        }
        personalize(old -> new Personalized(old.zone(), Role.person(speaker)));
    }

    private void personalize(UnaryOperator<Personalized> change) {
        engine.spaces.write(name, (state, changes) -> {
            Personalized settings = change.apply(state.profile().settings());
            return !Objects.equals(settings, state.profile().settings()) && changes.add(settings);
        });
    }

    private Scope scope(SpaceView state) {
        return Scope.current(state, engine.settings.clock.instant());
    }

    @Override
    public String toString() {
        return "Profile[" + name + "]";
    }
}
