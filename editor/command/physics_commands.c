// Questions about the bodies of a game in Play.
#include "command/command.h"
#include "physics/inspect.h"

static const char *unless_playing(TarnEditor *editor) {
    return tarn_editor_mode(editor) == TARN_MODE_EDIT ? "bodies exist only in Play; call play.start first" : NULL;
}

static void write_vec3(TarnJsonWriter *writer, const char *key, TarnVec3 vector) {
    tarn_json_write_floats(writer, key, (float[]){vector.x, vector.y, vector.z}, 3);
}

static bool raycast(TarnCall *call) {
    TarnVec3 zero = {0, 0, 0};
    TarnRay ray = {tarn_call_vec3(call, "origin", zero), tarn_call_vec3(call, "direction", zero)};
    if (ray.direction.x == 0 && ray.direction.y == 0 && ray.direction.z == 0) {
        return tarn_call_reject(call, "\"direction\" must not be zero");
    }
    float distance = (float)fmin(tarn_call_number(call, "distance", 1000), 1e30);
    TarnPhysicsFilter filter = {.triggers = tarn_call_bool(call, "triggers", false),
                                .ignore = tarn_call_entity(call, "ignore")};
    TarnHit hit;
    if (!tarn_physics_peek_ray(call->world, ray, distance, &filter, &hit)) {
        tarn_json_write_null(call->result, "hit");
        return true;
    }
    tarn_json_begin_object(call->result, "hit");
    tarn_json_write_id(call->result, "entity", tarn_entity_id(call->world, hit.entity));
    tarn_json_write_id(call->result, "body", tarn_entity_id(call->world, hit.body));
    write_vec3(call->result, "point", hit.point);
    write_vec3(call->result, "normal", hit.normal);
    tarn_json_write_float(call->result, "distance", hit.distance);
    tarn_json_end_object(call->result);
    return true;
}

TARN_COMMAND(raycast, .name = "physics.raycast", .title = "Cast Ray", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Finds the nearest collider along a ray, in Play. \"hit\" is null, or has the \"entity\" with the "
                     "Collider, the \"body\" that it belongs to, and the \"point\", \"normal\" and \"distance\".",
             .unavailable = unless_playing,
             .parameters = {
                 TARN_REQUIRED("origin", VEC3, "Where the ray starts, in the world."),
                 TARN_REQUIRED("direction", VEC3, "Of any length but zero."),
                 TARN_PARAMETER("distance", NUMBER, "How far to look, in metres; 1000 by default.", .max = INFINITY),
                 TARN_PARAMETER("triggers", BOOL, "Hits triggers too."),
                 TARN_PARAMETER("ignore", ENTITY, "Passes through this entity, its subtree and its body."),
             });
