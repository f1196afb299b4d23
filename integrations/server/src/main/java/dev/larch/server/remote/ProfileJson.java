package dev.larch.server.remote;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Profile;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import java.time.DateTimeException;
import java.time.ZoneId;

/** A profile as JSON, and the changes that a remote caller makes to it. */
public final class ProfileJson {
    private enum Action {
        PIN,
        DISMISS,
        RESET,
        CORRECT
    }

    private ProfileJson() {}

    public static ObjectNode profile(Profile profile) {
        ObjectNode json = Json.object();
        json.set("entries", Json.array(profile.entries(), ProfileJson::entry));
        profile.zone().ifPresent(zone -> json.put("zone", zone.getId()));
        return profile.user().isEmpty() ? json : json.put("user", profile.user());
    }

    public static ObjectNode entry(Profile.Entry entry) {
        ObjectNode json = Json.object().put("id", entry.id()).put("text", entry.text());
        json.set("sources", Json.strings(entry.sources()));
        json.put("kind", EnumNames.of(entry.kind())).put("time", entry.time().toString());
        if (!entry.speaker().isEmpty()) {
            json.put("speaker", entry.speaker());
        }
        if (!entry.keys().isEmpty()) {
            json.set("keys", Json.strings(entry.keys()));
        }
        if (!entry.outdatedKeys().isEmpty()) {
            json.set("outdatedKeys", Json.strings(entry.outdatedKeys()));
        }
        entry.expires().ifPresent(expires -> json.put("expires", expires.toString()));
        return entry.pinned() ? json.put("pinned", true) : json;
    }

    /** As {@link ResultJson#recall}, with the profile if the query asked for it, even an empty one. */
    public static ObjectNode recall(Query query, Recall recall, boolean explain) {
        ObjectNode json = ResultJson.recall(recall, explain);
        if (query.profile()) {
            json.set("profile", Json.array(recall.profile(), ProfileJson::entry));
            json.put("instructions", recall.instructions()).put("background", recall.background());
        }
        return json;
    }

    /** Does what {@code action} names to the entry with {@code id}. */
    public static ObjectNode edit(Profile profile, Fields fields) {
        String id = fields.requiredString("id");
        Action action = EnumNames.parse(Action.class, fields.requiredString("action"));
        if (action != Action.CORRECT && !fields.string("text").orElse("").isEmpty()) {
            throw new IllegalArgumentException("Only the action \"correct\" takes a \"text\". Nothing was changed.");
        }
        switch (action) {
            case PIN -> profile.pin(id);
            case DISMISS -> profile.dismiss(id);
            case RESET -> profile.reset(id);
            case CORRECT -> {
                return entry(profile.correct(id, fields.requiredString("text")));
            }
        }
        return Json.object().put("id", id);
    }

    public static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("\"" + name + "\" is not a zone such as Europe/Lisbon or +01:00.", e);
        }
    }
}
