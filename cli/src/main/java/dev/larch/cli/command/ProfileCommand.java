package dev.larch.cli.command;

import dev.larch.Profile;
import dev.larch.cli.shell.Shell;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.ProfileJson;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Shows what the space knows of its user, or changes an entry.")
public final class ProfileCommand extends ShowCommand {
    @Option(names = "--pin", paramLabel = "ID", description = "Puts an entry into every prompt.")
    private @Nullable String pin;

    @Option(names = "--dismiss", paramLabel = "ID", description = "Takes an entry out. Its sources stay.")
    private @Nullable String dismiss;

    @Option(names = "--dismissed", description = "Lists the entries that were taken out, in place of the others.")
    private boolean dismissed;

    @Option(names = "--reset", paramLabel = "ID", description = "Takes back a pin or a dismissal.")
    private @Nullable String reset;

    @Option(
            names = "--correct",
            arity = "2",
            paramLabel = "ID TEXT",
            hideParamSyntax = true,
            description = "Replaces an entry by this text.")
    private @Nullable List<String> correct;

    @Option(
            names = "--set-zone",
            paramLabel = "ZONE",
            description = "Gives the space a zone of its own; '' removes it.")
    private @Nullable String ownZone;

    @Option(names = "--set-user", paramLabel = "NAME", description = "Names the speaker who is the user.")
    private @Nullable String user;

    public ProfileCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() {
        long edits =
                Stream.of(pin, dismiss, reset, correct).filter(Objects::nonNull).count();
        if (edits > 1 || (correct != null && correct.size() > 2)) {
            throw new IllegalArgumentException("Give one of --pin, --dismiss, --reset and --correct, once.");
        }
        if (edits > 0 && (ownZone != null || user != null)) {
            throw new IllegalArgumentException("Change an entry with one command, and the zone or user with another.");
        }
        if (edits == 0 && ownZone == null && user == null) {
            read(space -> show(space.profile(), !dismissed && !isEmpty(space)));
        } else if (dismissed) {
            throw new IllegalArgumentException("--dismissed only lists; make the change with a command of its own.");
        } else {
            write(space -> edit(space.profile()));
        }
    }

    private void edit(Profile profile) {
        // In this order, a zone or a user that is refused leaves the other as it was.
        ZoneId newZone = ownZone == null || ownZone.isEmpty() ? null : ProfileJson.zone(ownZone);
        Optional.ofNullable(user).ifPresent(profile::user);
        if (ownZone != null) {
            profile.zone(newZone);
        }
        Optional.ofNullable(pin).ifPresent(profile::pin);
        Optional.ofNullable(dismiss).ifPresent(profile::dismiss);
        Optional.ofNullable(reset).ifPresent(profile::reset);
        if (correct != null) {
            Profile.Entry corrected = profile.correct(correct.get(0), correct.get(1));
            shell.print(json ? Json.write(ProfileJson.entry(corrected)) : corrected.id());
        }
    }

    private void show(Profile profile, boolean hasMemories) {
        List<Profile.Entry> entries = dismissed ? profile.dismissed() : profile.entries();
        Profile.Kind kind = null;
        for (Profile.Entry entry : entries) {
            if (!json && entry.kind() != kind) {
                kind = entry.kind();
                shell.print(EnumNames.of(kind).toUpperCase(Locale.ROOT));
            }
            shell.print(json ? Json.write(ProfileJson.entry(entry)) : line(entry));
        }
        if (!json) {
            profile.zone().ifPresent(own -> shell.print("Zone: " + own));
            if (!profile.user().isEmpty()) {
                shell.print("User: " + DisplayText.line(profile.user()));
            }
        }
        if (entries.isEmpty() && hasMemories) {
            shell.tell("The profile is empty. Without a chat model, it is made of what the user says in English.");
        }
    }

    private String line(Profile.Entry entry) {
        boolean named = !entry.speaker().isEmpty() && !entry.speaker().equals("user");
        return "  "
                + DisplayText.line(entry.id() + "  " + LocalDate.ofInstant(entry.time(), zone) + "  "
                        + (named ? entry.speaker() + ": " : "") + entry.text()
                        + (entry.pinned() ? " (pinned)" : "")
                        + (entry.outdatedKeys().isEmpty()
                                ? ""
                                : " (changed since: " + String.join(", ", entry.outdatedKeys()) + ")")
                        + "  [" + String.join(", ", entry.sources()) + "]");
    }
}
