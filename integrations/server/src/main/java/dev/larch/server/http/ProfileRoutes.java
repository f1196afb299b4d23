package dev.larch.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Profile;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.ProfileJson;
import java.util.List;

/** The operations on a space's profile. */
final class ProfileRoutes {
    private ProfileRoutes() {}

    /** MCP leaves the dismissed entries out, since a model would take them for known. */
    static JsonNode entries(RouteCall call) {
        Profile profile = call.space().profile();
        List<Profile.Entry> dismissed = profile.dismissed();
        ObjectNode json = ProfileJson.profile(profile);
        return dismissed.isEmpty() ? json : json.set("dismissed", Json.array(dismissed, ProfileJson::entry));
    }

    static void pin(RouteCall call) {
        call.space().profile().pin(call.fields().requiredString("id"));
    }

    static void dismiss(RouteCall call) {
        call.space().profile().dismiss(call.fields().requiredString("id"));
    }

    static void reset(RouteCall call) {
        call.space().profile().reset(call.fields().requiredString("id"));
    }

    static JsonNode correct(RouteCall call) {
        String id = call.fields().requiredString("id");
        return ProfileJson.entry(
                call.space().profile().correct(id, call.fields().requiredString("text")));
    }

    static void zone(RouteCall call) {
        String zone = call.fields().requiredString("zone");
        call.space().profile().zone(zone.isEmpty() ? null : ProfileJson.zone(zone));
    }

    static void user(RouteCall call) {
        call.space().profile().user(call.fields().requiredString("user"));
    }
}
