// The generator's promises, checked on its grid by code that shares nothing with it.
#include "core/hash.h"
#include "ecs/value.h"
#include "support/test.h"
#include "tiles/dungeon_plan.h"

#include <stdlib.h>
#include <string.h>

static TarnDungeonDesign *read_design(const char *json, TarnError *error) {
    const char *text = test_quoted(json);
    return tarn_asset_document_read(tarn_dungeon_type.document, "d.dungeon.json", text, strlen(text), error);
}

static void delete_design(void *design) {
    tarn_struct_delete(&tarn_dungeon_design_struct, design);
}

static TarnDungeonDesign *design_of(const char *json) {
    TarnError error;
    TarnDungeonDesign *design = read_design(json, &error);
    assert_ok(design != NULL);
    test_defer(delete_design, design);
    return design;
}

static size_t index_of(const TarnDungeonPlan *plan, TarnGridPoint point) {
    return (size_t)(tarn_plan_cell(plan, point) - plan->cells);
}

// Steps from the start plus one, with the first `keys` locks open; 0 where it cannot get. Free it.
static uint32_t *walk(const TarnDungeonPlan *plan, uint32_t keys) {
    uint32_t *steps = TARN_NEW_ARRAY(uint32_t, plan->width * plan->depth);
    bool *shut = TARN_NEW_ARRAY(bool, plan->width * plan->depth);
    for (uint32_t i = 0; i < plan->spots.count; i++) {
        TarnPlanSpot spot = plan->spots.items[i];
        shut[index_of(plan, spot.cell)] |= spot.kind == TARN_SPOT_LOCKED_DOOR && spot.lock > keys;
    }
    TARN_ARRAY(TarnGridPoint) queue = {0};
    tarn_array_push(&queue, plan->spots.items[TARN_SPOT_START].cell);
    steps[index_of(plan, queue.items[0])] = 1;
    for (uint32_t i = 0; i < queue.count; i++) {
        for (uint32_t heading = 0; heading < 4; heading++) {
            TarnGridPoint next = tarn_grid_step(queue.items[i], heading);
            if (tarn_plan_is_open(plan, next) && !steps[index_of(plan, next)] && !shut[index_of(plan, next)]) {
                steps[index_of(plan, next)] = steps[index_of(plan, queue.items[i])] + 1;
                tarn_array_push(&queue, next);
            }
        }
    }
    tarn_array_free(&queue);
    tarn_free(shut);
    return steps;
}

static uint32_t count_spots(const TarnDungeonPlan *plan, uint32_t kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->spots.count; i++) {
        count += plan->spots.items[i].kind == kind;
    }
    return count;
}

static void check_connected_and_sealed(const TarnDungeonPlan *plan) {
    uint32_t *steps = walk(plan, UINT32_MAX);
    for (int32_t i = 0; i < plan->width * plan->depth; i++) {
        TarnGridPoint point = {i % plan->width, i / plan->width};
        if (!tarn_plan_is_open(plan, point)) {
            continue;
        }
        assert_true(point.x > 0 && point.z > 0 && point.x < plan->width - 1 && point.z < plan->depth - 1);
        assert_true(steps[i] > 0);
        assert_int_equal(plan->cells[i].distance, steps[i] - 1);
        uint32_t open = 0;
        for (uint32_t heading = 0; heading < 8; heading++) {
            assert_int_not_equal(tarn_plan_cell(plan, tarn_grid_step(point, heading))->ground, TARN_GROUND_NONE);
            open |= (uint32_t)tarn_plan_is_open(plan, tarn_grid_step(point, heading)) << heading;
        }
        // A door has a wall on either hand.
        assert_true(plan->cells[i].ground != TARN_GROUND_DOORWAY || (open & 15) == 5 || (open & 15) == 10);
    }
    tarn_free(steps);
}

static void check_locks(const TarnDungeonDesign *design, const TarnDungeonPlan *plan) {
    assert_uint_in_range(plan->locks, design->locks > 0, design->locks);
    assert_int_equal(count_spots(plan, TARN_SPOT_KEY), plan->locks);
    assert_int_equal(count_spots(plan, TARN_SPOT_LOCKED_DOOR), plan->locks);
    for (uint32_t keys = 0; keys <= plan->locks; keys++) {
        uint32_t *steps = walk(plan, keys);
        for (uint32_t i = 0; i < plan->spots.count; i++) {
            TarnPlanSpot spot = plan->spots.items[i];
            bool is_reached = steps[index_of(plan, spot.cell)] > 0;
            assert_true(spot.kind != TARN_SPOT_KEY || is_reached == (spot.lock <= keys + 1));
            assert_true(spot.kind != TARN_SPOT_EXIT || is_reached == (keys == plan->locks));
        }
        for (uint32_t i = 0; i < plan->rooms.count; i++) {
            TarnPlanRoom room = plan->rooms.items[i];
            assert_int_equal(steps[index_of(plan, room.center)] > 0, room.keys <= keys);
        }
        tarn_free(steps);
    }
}

static void check_spots(const TarnDungeonPlan *plan) {
    for (uint32_t i = 0; i < plan->spots.count; i++) {
        TarnPlanSpot spot = plan->spots.items[i];
        assert_true(tarn_plan_is_open(plan, spot.cell));
        assert_true(!spot.on_wall || !tarn_plan_is_open(plan, tarn_grid_step(spot.cell, (spot.heading + 2) % 4)));
    }
}

// Noise, so that it has islands, holes, and marks where no door can be.
static void scribble(TarnRoomTemplate *room, TarnRandom *random) {
    for (uint32_t z = 0; z < room->rows.count; z++) {
        char row[TARN_MAX_ROOM_SIZE + 1] = {0};
        for (uint32_t x = tarn_random_below(random, 10); x-- > 0;) {
            row[x] = "......###+@te"[tarn_random_below(random, 13)];
        }
        tarn_string_set(&room->rows.items[z], row);
    }
    room->role = tarn_random_below(random, 3);
    room->min_count = tarn_random_below(random, 3);
    room->max_count = tarn_random_below(random, 3);
}

#define SPAWNS                                                                                                         \
    "'spawns': [{'kind': 'torch', 'place': 'on_wall', 'areas': ['start', 'rooms', 'corridors'], 'symbol': 't'},"       \
    "{'kind': 'enemy', 'symbol': 'e'}, {'kind': 'urn', 'place': 'in_corner'}]"

TEST(every_dungeon_is_connected_and_can_be_finished_over_1000_seeds) {
    TarnDungeonDesign *design = design_of("{" SPAWNS ", 'templates': [{'rows': ['']}, {'rows': ['', '', '', '']},"
                                          "{'rows': ['', '', '', '', '', '', '', '']}]}");
    TarnRandom random = {9};
    for (design->seed = 0; design->seed < 1000; design->seed++) {
        design->rooms = design->seed % 250 ? 2 + tarn_random_below(&random, 24) : TARN_MAX_DUNGEON_ROOMS;
        design->min_room_size = 3 + tarn_random_below(&random, 5);
        design->max_room_size = 3 + tarn_random_below(&random, design->seed % 10 ? 8 : 22);
        design->spacing = tarn_random_below(&random, 9);
        design->corridor_width = 1 + tarn_random_below(&random, 3);
        design->locks = tarn_random_below(&random, TARN_MAX_DUNGEON_LOCKS + 1);
        design->winding = (float)tarn_random_below(&random, 5) / 4;
        design->loops = (float)tarn_random_below(&random, 5) / 4;
        design->template_share = (float)tarn_random_below(&random, 5) / 4;
        for (uint32_t i = 0; i < design->templates.count; i++) {
            scribble(&design->templates.items[i], &random);
        }
        TarnDungeonPlan plan = tarn_dungeon_plan(design);
        assert_int_equal(plan.rooms.count, design->rooms);
        check_connected_and_sealed(&plan);
        check_locks(design, &plan);
        check_spots(&plan);
        tarn_dungeon_plan_free(&plan);
    }
}

static const char *digest(const TarnDungeonDesign *design, bool with_spots) {
    TarnDungeonPlan plan = tarn_dungeon_plan(design);
    TarnHasher hasher = {0};
    for (int32_t i = 0; i < plan.width * plan.depth; i++) {
        tarn_hasher_add(&hasher, &plan.cells[i].ground, 1);
    }
    for (uint32_t i = 0; with_spots && i < plan.spots.count; i++) {
        TarnPlanSpot spot = plan.spots.items[i];
        uint32_t parts[] = {spot.kind, (uint32_t)index_of(&plan, spot.cell), spot.heading, spot.lock};
        tarn_hasher_add(&hasher, parts, sizeof parts);
    }
    tarn_dungeon_plan_free(&plan);
    return test_format("%s", tarn_id_text(tarn_hasher_finish(&hasher)).text);
}

// Games store seeds, so this is part of the format.
TEST(a_seed_gives_the_dungeon_that_it_always_gave) {
    TarnDungeonDesign *design =
        design_of("{'seed': 7, 'locks': 2, " SPAWNS ", 'templates': [{'rows': ['..e', '.#']}]}");
    assert_string_equal(digest(design, true), "7d13490a3b0d49a09ba0d370aa2a282d");
    const char *layout = digest(design, false);
    design->locks = 0;
    design->doors = 1;
    design->spawns.items[1].max_count = 9;
    assert_string_equal(digest(design, false), layout);
    design->seed = 8;
    assert_string_not_equal(digest(design, false), layout);
}

TEST(loops_add_doorways_and_winding_moves_the_exit_away) {
    TarnDungeonDesign *design = design_of("{'rooms': 16}");
    uint32_t doorways[2] = {0};
    uint32_t distances[2] = {0};
    for (design->seed = 0; design->seed < 40; design->seed++) {
        uint32_t high = design->seed % 2;
        design->loops = (float)high;
        design->winding = (float)!high;
        TarnDungeonPlan plan = tarn_dungeon_plan(design);
        for (uint32_t i = 0; i < plan.rooms.count; i++) {
            doorways[high] += plan.rooms.items[i].doorways;
        }
        distances[high] += tarn_plan_cell(&plan, plan.spots.items[TARN_SPOT_EXIT].cell)->distance;
        tarn_dungeon_plan_free(&plan);
    }
    assert_true(doorways[1] > doorways[0] * 5 / 4);
    assert_true(distances[0] > distances[1] * 2);
}

TEST(templates_keep_their_counts_doorways_and_marks) {
    TarnDungeonDesign *design = design_of(
        "{'template_share': 1, 'spawns': [{'kind': 'boss', 'symbol': 'B', 'areas': []}, {'kind': 'rat', 'areas': "
        "['exit']}], 'templates': [{'role': 'exit', 'turns': false, 'random_spawns': false, 'rows': ['#####', '#B.@#', "
        "'#...#', '#.+.#', '####.']}, {'weight': 0, 'min_count': 2, 'rows': ['..']}, {'max_count': 3, 'rows': "
        "['.']}]}");
    for (design->seed = 0; design->seed < 20; design->seed++) {
        TarnDungeonPlan plan = tarn_dungeon_plan(design);
        uint32_t uses[4] = {0};
        for (uint32_t i = 0; i < plan.rooms.count; i++) {
            uses[plan.rooms.items[i].from_template + 1]++;
        }
        assert_memory_equal(uses, ((uint32_t[]){4, 1, 2, 3}), sizeof uses);
        TarnGridPoint exit = plan.spots.items[TARN_SPOT_EXIT].cell;
        assert_int_equal(tarn_plan_cell(&plan, (TarnGridPoint){exit.x - 1, exit.z + 3})->ground, TARN_GROUND_DOORWAY);
        assert_int_equal(count_spots(&plan, TARN_SPOT_SPAWN), 1);
        assert_int_equal(count_spots(&plan, TARN_SPOT_SPAWN + 1), 0);
        assert_true(
            tarn_grid_point_equal(plan.spots.items[plan.spots.count - 1].cell, (TarnGridPoint){exit.x - 2, exit.z}));
        tarn_dungeon_plan_free(&plan);
    }
}

TEST(spawns_keep_to_their_areas_counts_and_spacing) {
    TarnDungeonDesign *design =
        design_of("{'rooms': 12, 'min_room_size': 7, 'spawns': [{'areas': ['start'], 'min_count': 3, 'max_count': 3, "
                  "'spacing': 1}, {'min_progress': 0.6, 'areas': ['start', 'rooms', 'exit']}]}");
    TarnDungeonPlan plan = tarn_dungeon_plan(design);
    assert_int_equal(count_spots(&plan, TARN_SPOT_SPAWN), 3);
    assert_true(count_spots(&plan, TARN_SPOT_SPAWN + 1) > 0);
    uint32_t to_exit = tarn_plan_cell(&plan, plan.spots.items[TARN_SPOT_EXIT].cell)->distance;
    for (const TarnPlanSpot *spot = plan.spots.items; spot < plan.spots.items + plan.spots.count; spot++) {
        int16_t room = tarn_plan_cell(&plan, spot->cell)->room;
        if (spot->kind == TARN_SPOT_SPAWN) {
            assert_int_equal(room, 0);
            assert_true(abs(spot->cell.x - spot[1].cell.x) > 1 || abs(spot->cell.z - spot[1].cell.z) > 1);
        } else if (spot->kind > TARN_SPOT_SPAWN) {
            assert_true(tarn_plan_cell(&plan, plan.rooms.items[room].center)->distance >= to_exit * 6 / 10);
        }
    }
    tarn_dungeon_plan_free(&plan);
}

TEST(a_faulty_design_names_its_field) {
    static const char *const cases[][2] = {
        {"{'templates': [{'rows': ['..', '.?']}]}", "d.dungeon.json: templates[0]: rows[1]: character 2"},
        {"{'templates': [{'rows': ['.........................']}]}", "25 cells, and the limit is 24"},
        {"{'spawns': [{'kind': 'key'}]}", "spawns[0]: the generator itself places the kind \"key\""},
        {"{'spawns': [{'symbol': '#'}]}", "one letter or digit"},
        {"{'spawns': [{'symbol': 'a'}, {'symbol': 'a'}]}", "spawns[1]: spawns[0] has the symbol \"a\" too"},
        {"{'version': 2}", "from a newer Tarn"},
    };
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        TarnError error;
        assert_null(read_design(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}
