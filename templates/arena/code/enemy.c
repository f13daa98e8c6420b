// The swarm: each enemy heads for the ship, and gives way to its neighbours.
#include "enemy.h"

#include "arena.h"

#define FLASH_SECONDS 0.08f
#define LIGHTEST_RADIUS 0.3f
#define LONGEST_SHOVE 0.25f

static const TarnField fields[] = {
    TARN_FIELD(Enemy, health, "A first shot takes 1."),
    TARN_FIELD(Enemy, radius, "In metres. Larger ones are heavier too.", .min = 0.1, .max = 10),
    TARN_FIELD(Enemy, speed, "Metres a second.", .max = 30),
    TARN_FIELD(Enemy, agility, "How quickly it turns. With little, it overshoots.", .max = 30),
    TARN_FIELD(Enemy, velocity, "Metres a second.", .hidden = true),
    TARN_FIELD(Enemy, flash, "Seconds for which a hit still shows.", .hidden = true),
    {0},
};
static const Enemy defaults = {.health = 1, .radius = LIGHTEST_RADIUS, .speed = 3.5f, .agility = 3};
TARN_COMPONENT(Enemy, "Enemy", .type.help = "Chases the Lure, and hurts the ship.", .type.fields = fields,
               .type.defaults = &defaults, .category = "Arena");

TARN_TAG(Lure, "Lure", .type.help = "What enemies chase.", .category = "Arena");

// A singleton, since a parallel system cannot search for the lure.
typedef struct Swarm {
    TarnVec3 goal;
} Swarm;

static const TarnField swarm_fields[] = {TARN_FIELD(Swarm, goal, "Where the lure was last."), {0}};
TARN_COMPONENT(Swarm, "Swarm", .type.fields = swarm_fields, .flags = TARN_COMPONENT_HIDDEN);

static void find_lure(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    TarnEntity lure = tarn_game_find_with(world, TARN_ID(Lure));
    Swarm *swarm = tarn_singleton(world, Swarm);
    if (!tarn_entity_is_null(lure)) {
        swarm->goal = world_position(world, lure);
        swarm->goal.y = 0;
    }
}

TARN_SYSTEM(find_lure, .phase = TARN_PHASE_PRE_FIXED, .run = find_lure);

static void add_enemies_to_grid(const TarnRows *rows, const TarnFrame *frame) {
    (void)frame;
    const Enemy *enemies = tarn_column(rows, Enemy);
    const TarnTransform *transforms = tarn_column(rows, TarnTransform);
    for (uint32_t row = 0; row < rows->count; row++) {
        grid_add(rows->world, (Circle){transforms[row].position, enemies[row].radius}, rows->entities[row]);
    }
}

TARN_SYSTEM(add_enemies_to_grid, .phase = TARN_PHASE_PRE_FIXED, .after = {"clear_grid"}, .each = add_enemies_to_grid,
            .terms = {TARN_READ(Enemy), TARN_READ(TarnTransform)});

typedef struct Crowding {
    TarnVec3 shove;
    float blockage; // metres of overlap with those ahead
} Crowding;

static Crowding feel_crowd(const Grid *grid, TarnEntity self, Circle circle, TarnVec3 heading) {
    Crowding crowding = {0};
    for (GridSearch search = grid_search(grid, circle); grid_next(&search);) {
        const Occupant *other = search.found;
        bool is_pillar = tarn_entity_is_null(other->enemy);
        if (tarn_entity_equal(other->enemy, self) || (!is_pillar && other->circle.radius < circle.radius)) {
            continue;
        }
        TarnVec3 out = way_out(circle, other->circle);
        crowding.shove = moved(crowding.shove, out, is_pillar ? 1 : 0.3f);
        crowding.blockage += is_pillar ? 0 : tarn_max(-tarn_vec3_dot(out, heading), 0);
    }
    float length = tarn_vec3_length(crowding.shove);
    if (length > LONGEST_SHOVE) {
        crowding.shove = tarn_vec3_scale(crowding.shove, LONGEST_SHOVE / length);
    }
    return crowding;
}

// Each row reads the grid and writes only itself, so all cores can share the work.
static void move_enemies(const TarnRows *rows, const TarnFrame *frame) {
    const Grid *grid = grid_of(rows->world);
    TarnVec3 goal = tarn_get(rows->world, tarn_world_entity(rows->world), Swarm)->goal;
    Enemy *enemies = tarn_column(rows, Enemy);
    TarnTransform *transforms = tarn_column(rows, TarnTransform);
    for (uint32_t row = 0; row < rows->count; row++) {
        Enemy *enemy = &enemies[row];
        Circle circle = {transforms[row].position, enemy->radius};
        TarnVec3 heading = direction_to(circle.center, goal);
        Crowding crowding = feel_crowd(grid, rows->entities[row], circle, heading);
        // Those at the back slow down, or they would squeeze the swarm into a dot.
        float speed = enemy->speed * tarn_max(1 - 3 * crowding.blockage / enemy->radius, 0.05f);
        enemy->velocity =
            tarn_vec3_lerp(enemy->velocity, tarn_vec3_scale(heading, speed), enemy->agility * frame->delta);
        circle.center = moved(tarn_vec3_add(circle.center, crowding.shove), enemy->velocity, frame->delta);
        transforms[row].position = inside_wall(circle);
        transforms[row].rotation = facing(enemy->velocity);
    }
}

TARN_SYSTEM(move_enemies, .phase = TARN_PHASE_FIXED, .each = move_enemies, .parallel = true,
            .terms = {TARN_WRITE(Enemy), TARN_WRITE(TarnTransform)});

float enemy_hurt(TarnWorld *world, TarnEntity entity, float damage, TarnVec3 push) {
    Enemy *enemy = tarn_write(world, entity, Enemy);
    float taken = tarn_min(damage, enemy->health);
    float lightness = LIGHTEST_RADIUS / enemy->radius;
    enemy->health -= taken;
    enemy->velocity = moved(enemy->velocity, push, lightness * lightness);
    enemy->flash = FLASH_SECONDS;
    return taken;
}

static void flash_enemies(const TarnRows *rows, const TarnFrame *frame) {
    Enemy *enemies = tarn_column(rows, Enemy);
    for (uint32_t row = 0; row < rows->count; row++) {
        if (enemies[row].flash > 0) {
            count_down(&enemies[row].flash, frame->delta);
            float glow = 0.8f * enemies[row].flash / FLASH_SECONDS;
            // Writing the column would mark every enemy's look as changed.
            tarn_write(rows->world, rows->entities[row], TarnMeshRenderer)->glow = (TarnColor){glow, glow, glow, 1};
        }
    }
}

TARN_SYSTEM(flash_enemies, .phase = TARN_PHASE_POST_FIXED, .each = flash_enemies,
            .terms = {TARN_WRITE(Enemy), TARN_READ(TarnMeshRenderer)});
