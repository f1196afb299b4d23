package dev.larch.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.server.remote.ProfileJson;

/** The operations on a space's profile. */
final class ProfileRoutes {
    private ProfileRoutes() {}

    static JsonNode entries(RouteCall call) {
        return ProfileJson.profile(call.space().profile());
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
