// Guns, and the shots that they fire.
#include "weapons.h"

#include "arena.h"
#include "enemy.h"

#define MUZZLE_DISTANCE 0.6f
#define SHOT_PUSH 6.0f

static const TarnField gun_fields[] = {
    TARN_FIELD(Gun, shot, "A prefab with a Shot.", .asset_type = "prefab"),
    TARN_FIELD(Gun, sound, "Of each volley.", .asset_type = "sound"),
    TARN_FIELD(Gun, barrels, "Shots in a volley.", .min = 1, .max = 90),
    TARN_FIELD(Gun, spread, "Between one barrel and the next.", .angle = true),
    TARN_FIELD(Gun, rate, "Volleys a second.", .min = 0.1, .max = 60),
    TARN_FIELD(Gun, damage, "Of each shot, which flies on until it has dealt it all.", .max = 1000),
    TARN_FIELD(Gun, firing, "The trigger is held.", .hidden = true),
    TARN_FIELD(Gun, wait, "Seconds until the next volley.", .hidden = true),
    {0},
};
static const Gun gun_defaults = {.barrels = 2, .spread = 0.08f, .rate = 8, .damage = 1};
TARN_COMPONENT(Gun, "Gun", .type.help = "Fires a fan of shots straight ahead.", .type.fields = gun_fields,
               .type.defaults = &gun_defaults, .category = "Arena");

typedef struct Shot {
    float speed;
    float radius;
    TarnAssetRef impact;
    float damage;
} Shot;

static const TarnField shot_fields[] = {
    TARN_FIELD(Shot, speed, "Metres a second.", .min = 1, .max = 60),
    TARN_FIELD(Shot, radius, "In metres.", .max = 5),
    TARN_FIELD(Shot, impact, "Shown where something stops it.", .asset_type = "particles"),
    TARN_FIELD(Shot, damage, "That it has left.", .hidden = true),
    {0},
};
static const Shot shot_defaults = {.speed = 38, .radius = 0.3f, .damage = 1};
TARN_COMPONENT(Shot, "Shot", .type.help = "Flies straight, through as many enemies as it can kill.",
               .type.fields = shot_fields, .type.defaults = &shot_defaults, .category = "Arena");

static TarnVec3 forward(TarnQuat rotation) {
    return tarn_quat_rotate(rotation, tarn_vec3(0, 0, -1));
}

static void fire_volley(TarnWorld *world, const Gun *gun, const TarnTransform *from) {
    // Straying sweeps the gaps between the barrels.
    float angle = gun->spread * (random_between(world, -0.4f, 0.4f) - (float)(gun->barrels - 1) / 2);
    for (int32_t barrel = 0; barrel < gun->barrels; barrel++) {
        TarnQuat rotation = tarn_quat_multiply(tarn_quat_from_axis_angle(UP, angle), from->rotation);
        TarnEntity entity = spawn(world, gun->shot, moved(from->position, forward(rotation), MUZZLE_DISTANCE));
        if (tarn_has(world, entity, Shot)) {
            tarn_write(world, entity, TarnTransform)->rotation = rotation;
            tarn_write(world, entity, Shot)->damage = gun->damage;
        }
        angle += gun->spread;
    }
    play_sound(world, gun->sound);
}

static void fire_guns(const TarnRows *rows, const TarnFrame *frame) {
    Gun *guns = tarn_column(rows, Gun);
    const TarnTransform *transforms = tarn_column(rows, TarnTransform);
    for (uint32_t row = 0; row < rows->count; row++) {
        if (count_down(&guns[row].wait, frame->delta) && guns[row].firing) {
            guns[row].wait = 1 / guns[row].rate;
            fire_volley(rows->world, &guns[row], &transforms[row]);
        }
    }
}

TARN_SYSTEM(fire_guns, .phase = TARN_PHASE_FIXED, .each = fire_guns,
            .terms = {TARN_WRITE(Gun), TARN_READ(TarnTransform)});

// Returns whether something that is still standing has stopped it.
static bool strike(TarnWorld *world, Shot *shot, TarnVec3 position, TarnVec3 direction) {
    GridSearch search = grid_search(grid_of(world), (Circle){position, shot->radius});
    while (shot->damage > 0 && grid_next(&search)) {
        TarnEntity enemy = search.found->enemy;
        if (tarn_entity_is_null(enemy)) {
            return true;
        }
        shot->damage -= enemy_hurt(world, enemy, shot->damage, tarn_vec3_scale(direction, SHOT_PUSH));
        if (tarn_get(world, enemy, Enemy)->health > 0) {
            return true;
        }
    }
    return tarn_vec3_length(position) > ARENA_RADIUS;
}

static void move_shots(const TarnRows *rows, const TarnFrame *frame) {
    Shot *shots = tarn_column(rows, Shot);
    TarnTransform *transforms = tarn_column(rows, TarnTransform);
    for (uint32_t row = 0; row < rows->count; row++) {
        TarnVec3 direction = forward(transforms[row].rotation);
        TarnVec3 *position = &transforms[row].position;
        *position = moved(*position, direction, shots[row].speed * frame->delta);
        bool is_stopped = strike(rows->world, &shots[row], *position, direction);
        if (is_stopped) {
            play_effect(rows->world, shots[row].impact, *position);
        }
        if (is_stopped || shots[row].damage <= 0) {
            tarn_entity_destroy(rows->world, rows->entities[row]);
        }
    }
}

TARN_SYSTEM(move_shots, .phase = TARN_PHASE_FIXED, .before = {"fire_guns"}, .each = move_shots,
            .terms = {TARN_WRITE(Shot), TARN_WRITE(TarnTransform)});
