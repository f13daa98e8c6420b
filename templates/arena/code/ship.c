#include "ship.h"

#include "arena.h"
#include "camera.h"
#include "game.h"
#include "weapons.h"

#define RADIUS 0.45f
#define GRIP 10.0f
#define SAFE_AFTER_DASH 0.35f
#define SAFE_AFTER_HIT 2.0f
#define STICK_AIMS_FROM 0.25f

static const TarnField fields[] = {
    TARN_FIELD(Ship, speed, "Metres a second.", .max = 50),
    TARN_FIELD(Ship, dash_speed, "Metres a second as a dash begins.", .max = 100),
    TARN_FIELD(Ship, dash_recharge, "Seconds from one dash to the next.", .min = 0.1, .max = 60),
    TARN_FIELD(Ship, hull, "The hits that it can still take.", .max = 100),
    TARN_FIELD(Ship, max_hull, "Repairs stop here.", .min = 1, .max = 100),
    TARN_FIELD(Ship, bombs, "How many it carries.", .max = 100),
    TARN_FIELD(Ship, bomb, "A prefab with a Blast.", .asset_type = "prefab"),
    TARN_FIELD(Ship, hurt_blast, "Clears some room when it is hit.", .asset_type = "prefab"),
    TARN_FIELD(Ship, dash_effect, "Left where a dash begins.", .asset_type = "particles"),
    TARN_FIELD(Ship, dash_sound, "Of a dash.", .asset_type = "sound"),
    TARN_FIELD(Ship, shield, "Shown while nothing can hurt it."),
    TARN_FIELD(Ship, velocity, "Metres a second.", .hidden = true),
    TARN_FIELD(Ship, dash_wait, "Seconds until it can dash.", .hidden = true),
    TARN_FIELD(Ship, safe_seconds, "Until it can be hurt.", .hidden = true),
    TARN_FIELD(Ship, aims_at_pointer, "The mouse was used last.", .hidden = true),
    {0},
};
static const Ship defaults = {
    .speed = 10, .dash_speed = 48, .dash_recharge = 1.2f, .hull = 5, .max_hull = 5, .bombs = 2};
TARN_COMPONENT(Ship, "Ship", .type.help = "Flies, aims and bombs as the player says.", .type.fields = fields,
               .type.defaults = &defaults, .category = "Arena");

static TarnVec3 read_stick(TarnWorld *world, const char *x, const char *y) {
    TarnVec2 stick = tarn_input_vector(world, x, y);
    return tarn_vec3(stick.x, 0, -stick.y);
}

static void fly(TarnWorld *world, Ship *ship, TarnVec3 *position, float delta) {
    TarnVec3 move = read_stick(world, "move_x", "move_y");
    ship->velocity = tarn_vec3_lerp(ship->velocity, tarn_vec3_scale(move, ship->speed), GRIP * delta);
    if (count_down(&ship->dash_wait, delta) && tarn_input_action(world, "dash").pressed && tarn_vec3_length(move) > 0) {
        ship->velocity = tarn_vec3_scale(tarn_vec3_normalize(move), ship->dash_speed);
        ship->dash_wait = ship->dash_recharge;
        ship->safe_seconds = tarn_max(ship->safe_seconds, SAFE_AFTER_DASH);
        play_effect(world, ship->dash_effect, *position);
        play_sound(world, ship->dash_sound);
    }
    *position = inside_wall((Circle){moved(*position, ship->velocity, delta), RADIUS});
}

// Returns whether the player wants to fire: a stick or the aiming keys do so by themselves.
static bool aim(TarnWorld *world, Ship *ship, TarnTransform *transform) {
    TarnVec3 stick = read_stick(world, "aim_x", "aim_y");
    if (tarn_vec3_length(stick) > STICK_AIMS_FROM) {
        ship->aims_at_pointer = false;
        transform->rotation = facing(stick);
        return true;
    }
    TarnVec2 movement = tarn_input_pointer_movement(world);
    ship->aims_at_pointer |= movement.x != 0 || movement.y != 0 || tarn_input_action(world, "mouse:left").down;
    TarnRay ray;
    if (ship->aims_at_pointer && tarn_game_screen_ray(world, tarn_input_pointer(world), &ray) && ray.direction.y < 0) {
        TarnVec3 on_plane = moved(ray.origin, ray.direction, -ray.origin.y / ray.direction.y);
        transform->rotation = facing(direction_to(transform->position, on_plane));
    }
    return tarn_input_action(world, "fire").down;
}

// Slides it off pillars, and returns whether it touches an enemy.
static bool collide(TarnWorld *world, TarnVec3 *position) {
    bool touches_enemy = false;
    for (GridSearch search = grid_search(grid_of(world), (Circle){*position, RADIUS}); grid_next(&search);) {
        if (tarn_entity_is_null(search.found->enemy)) {
            *position = tarn_vec3_add(*position, way_out(search.circle, search.found->circle));
        } else {
            touches_enemy = true;
        }
    }
    return touches_enemy;
}

static void take_hit(TarnWorld *world, TarnEntity entity, Ship *ship, TarnVec3 position) {
    ship->hull--;
    ship->safe_seconds = SAFE_AFTER_HIT;
    spawn(world, ship->hurt_blast, position);
    camera_slow_motion(world);
    game_ship_was_hit(world);
    if (ship->hull <= 0) {
        spawn(world, ship->bomb, position);
        tarn_entity_destroy(world, entity);
    }
}

static void pilot_ships(const TarnRows *rows, const TarnFrame *frame) {
    TarnWorld *world = rows->world;
    Ship *ships = tarn_column(rows, Ship);
    Gun *guns = tarn_column(rows, Gun);
    TarnTransform *transforms = tarn_column(rows, TarnTransform);
    for (uint32_t row = 0; row < rows->count; row++) {
        Ship *ship = &ships[row];
        TarnVec3 *position = &transforms[row].position;
        fly(world, ship, position, frame->delta);
        guns[row].firing = aim(world, ship, &transforms[row]);
        if (ship->bombs > 0 && tarn_input_action(world, "bomb").pressed) {
            ship->bombs--;
            ship->safe_seconds = tarn_max(ship->safe_seconds, SAFE_AFTER_DASH);
            spawn(world, ship->bomb, *position);
        }
        bool can_be_hurt = count_down(&ship->safe_seconds, frame->delta);
        if (collide(world, position) && can_be_hurt) {
            take_hit(world, rows->entities[row], ship, *position);
        }
        tarn_entity_set_enabled(world, tarn_entity_by_id(world, ship->shield.id), !can_be_hurt);
    }
}

TARN_SYSTEM(pilot_ships, .phase = TARN_PHASE_FIXED, .before = {"fire_guns"}, .each = pilot_ships,
            .terms = {TARN_WRITE(Ship), TARN_WRITE(Gun), TARN_WRITE(TarnTransform)});
