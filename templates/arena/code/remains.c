// What an enemy leaves when it dies: points, a burst, tumbling debris, and perhaps a drop.
#include "camera.h"
#include "enemy.h"
#include "game.h"

// A bomb kills a hundred in a step. Only so many of each kind get a burst, and debris waits for room.
#define BURSTS_PER_STEP 2
#define MOST_BODIES 120
#define SMALL_RADIUS 0.5f

typedef struct Remains {
    int32_t points;
    TarnAssetRef burst;
    TarnAssetRef sound;
    float shake;
    TarnAssetRef debris;
    int32_t debris_count;
    TarnAssetRef drop;
    float drop_chance;
} Remains;

static const TarnField fields[] = {
    TARN_FIELD(Remains, points, "Before the multiplier.", .max = 1e6),
    TARN_FIELD(Remains, burst, "The particles of its death.", .asset_type = "particles"),
    TARN_FIELD(Remains, sound, "Of its death.", .asset_type = "sound"),
    TARN_FIELD(Remains, shake, "How hard its death shakes the camera.", .max = 1),
    TARN_FIELD(Remains, debris, "A prefab with a RigidBody.", .asset_type = "prefab"),
    TARN_FIELD(Remains, debris_count, "How many pieces.", .max = 100),
    TARN_FIELD(Remains, drop, "A pickup, or a spawner of more enemies.", .asset_type = "prefab"),
    TARN_FIELD(Remains, drop_chance, "From never to always.", .max = 1),
    {0},
};
static const Remains defaults = {.points = 10, .debris_count = 1, .drop_chance = 1};
TARN_COMPONENT(Remains, "Remains", .type.help = "What an Enemy leaves when it dies.", .type.fields = fields,
               .type.defaults = &defaults, .category = "Arena");

static void scatter_debris(TarnWorld *world, const Remains *remains, const Enemy *enemy, TarnVec3 position) {
    if (enemy->radius < SMALL_RADIUS && tarn_game_count_with(world, TARN_ID(TarnRigidBody)) >= MOST_BODIES) {
        return;
    }
    for (int32_t count = 0; count < remains->debris_count; count++) {
        TarnVec3 offset = random_offset(world, enemy->radius);
        TarnRigidBody *body =
            tarn_write(world, spawn(world, remains->debris, tarn_vec3_add(position, offset)), TarnRigidBody);
        if (body) {
            body->start_velocity = moved(enemy->velocity, offset, 8 / sqrtf(enemy->radius));
            body->start_velocity.y = random_between(world, 3, 9);
            body->start_angular_velocity = random_offset(world, 20);
        }
    }
}

static void bury_enemies(const TarnRows *rows, const TarnFrame *frame) {
    (void)frame;
    TarnWorld *world = rows->world;
    const Enemy *enemies = tarn_column(rows, Enemy);
    const Remains *all_remains = tarn_column(rows, Remains);
    const TarnTransform *transforms = tarn_column(rows, TarnTransform);
    uint32_t deaths = 0;
    for (uint32_t row = 0; row < rows->count; row++) {
        if (enemies[row].health > 0) {
            continue;
        }
        tarn_entity_destroy(world, rows->entities[row]);
        if (!all_remains) {
            continue;
        }
        const Remains *remains = &all_remains[row];
        TarnVec3 position = transforms[row].position;
        game_add_points(world, remains->points);
        if (tarn_game_random(world) < remains->drop_chance) {
            spawn(world, remains->drop, position);
        }
        if (deaths++ < BURSTS_PER_STEP || enemies[row].radius >= SMALL_RADIUS) {
            play_effect(world, remains->burst, position);
            scatter_debris(world, remains, &enemies[row], position);
            camera_shake(world, remains->shake);
        }
        if (deaths == 1 || enemies[row].radius >= SMALL_RADIUS) {
            play_sound(world, remains->sound);
        }
    }
}

TARN_SYSTEM(bury_enemies, .phase = TARN_PHASE_POST_FIXED, .each = bury_enemies,
            .terms = {TARN_READ(Enemy), TARN_OPTIONAL(Remains), TARN_READ(TarnTransform)});
