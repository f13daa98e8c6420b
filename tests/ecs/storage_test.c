#include "fixture.h"

#include "core/jobs.h"

TEST(a_handle_goes_stale_when_its_slot_is_reused) {
    TarnWorld *world = test_world(false);
    TarnEntity old = tarn_entity_create(world);
    tarn_entity_destroy(world, old);
    TarnEntity fresh = tarn_entity_create(world);
    assert_int_equal(fresh.index, old.index);
    assert_false(tarn_entity_is_alive(world, old));
    assert_null(tarn_add(world, old, Position));
    tarn_entity_destroy(world, old);
    assert_true(tarn_entity_is_alive(world, fresh));
    assert_false(tarn_entity_is_alive(world, TARN_NO_ENTITY));
    assert_false(tarn_entity_is_alive(world, (TarnEntity){9999, 1}));
    assert_int_equal(tarn_world_entity_count(world), 1);
}

TEST(random_changes_agree_with_a_plain_model) {
    struct {
        TarnEntity entity;
        bool alive;
        int position;
        int label;
    } model[64] = {0};

    TarnWorld *world = test_world(false);
    TarnQuery *both =
        tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_READ(Position), TARN_READ(Caption)}});
    TarnRandom random = {11};
    for (int round = 1; round < 6000; round++) {
        // Every other change is made during an iteration, where it must come out the same.
        TarnRows rows = round % 2 ? tarn_query_rows(both) : (TarnRows){0};
        for (int change = 0; change < 4; change++) {
            __typeof__(&model[0]) slot = &model[tarn_random_below(&random, 4) + round / 100];
            if (!slot->alive) {
                *slot = (__typeof__(*slot)){tarn_entity_create(world), true, 0, 0};
            }
            switch (tarn_random_below(&random, 7)) {
            case 0:
                tarn_entity_destroy(world, slot->entity);
                slot->alive = false;
                break;
            case 1:
                tarn_remove(world, slot->entity, Position);
                slot->position = 0;
                break;
            case 2:
                tarn_remove(world, slot->entity, Caption);
                slot->label = 0;
                break;
            case 3:
                tarn_add(world, slot->entity, Position)->value.x = (float)round;
                slot->position = round;
                break;
            case 4:
                tarn_set(world, slot->entity, Position, {{(float)round + 1, 0, 0}});
                slot->position = round + 1;
                break;
            default:
                tarn_set(world, slot->entity, Caption, {{test_format("%d", round)}});
                slot->label = round;
                break;
            }
        }
        tarn_rows_stop(&rows);
        uint32_t with_both = 0;
        for (size_t i = 0; i < TARN_COUNT(model); i++) {
            assert_int_equal(tarn_entity_is_alive(world, model[i].entity), model[i].alive);
            const Position *position = tarn_get(world, model[i].entity, Position);
            const Caption *label = tarn_get(world, model[i].entity, Caption);
            assert_int_equal(position ? (int)position->value.x : 0, model[i].alive ? model[i].position : 0);
            assert_int_equal(label != NULL, model[i].alive && model[i].label);
            if (label && round % 50 == 0) {
                assert_string_equal(label->text.text, test_format("%d", model[i].label));
            }
            with_both += position && label;
        }
        assert_int_equal(count_visited(both), with_both);
    }
}

TEST(a_value_can_be_set_from_the_table_that_it_moves_into) {
    TarnWorld *world = test_world(false);
    TarnEntity first = tarn_entity_create(world);
    assert_string_equal(tarn_add(world, first, Caption)->text.text, "unnamed");
    for (int i = 0; i < 40; i++) {
        TarnEntity entity = tarn_entity_create(world);
        tarn_component_set(world, entity, TARN_ID(Caption), tarn_get(world, first, Caption));
        tarn_component_set(world, entity, TARN_ID(Caption), tarn_get(world, entity, Caption));
        assert_string_equal(tarn_get(world, entity, Caption)->text.text, "unnamed");
    }
}

TEST(a_bare_entity_with_two_small_components_takes_at_most_50_bytes) {
    TarnWorld *world = test_world(false);
    create_movers(world, 1000000);
    assert_true(tarn_world_memory(world) <= (size_t)50 * 1000000);
}

TEST(queries_match_with_without_optional_and_disabled) {
    TarnWorld *world = test_world(false);
    TarnQuery *query = tarn_query_create(
        world, &(TarnQueryDescription){.terms = {TARN_READ(Position), TARN_OPTIONAL(Velocity), TARN_WITHOUT(Frozen)}});
    TarnEntity *entities = create_movers(world, 6);
    tarn_add_tag(world, entities[0], Frozen);
    tarn_remove(world, entities[1], Velocity);
    tarn_component_set_enabled(world, entities[2], TARN_ID(Velocity), false);
    tarn_component_set_enabled(world, entities[3], TARN_ID(Position), false);
    tarn_entity_set_enabled(world, entities[4], false);
    tarn_singleton(world, Position)->value.x = 99;
    uint32_t seen = 0;
    uint32_t moving = 0;
    for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            seen |= 1u << (int)tarn_column(&rows, Position)[i].value.x;
            moving += tarn_column(&rows, Velocity) != NULL;
        }
    }
    assert_int_equal(seen, 1 << 1 | 1 << 2 | 1 << 5);
    assert_int_equal(moving, 1);
    assert_near(tarn_get(world, entities[3], Position)->value.x, 3, 0);
    assert_near(tarn_singleton(world, Position)->value.x, 99, 0);
    assert_int_equal(tarn_query_count(tarn_query_create(
                         world, &(TarnQueryDescription){.terms = {TARN_READ(Position)}, .include_disabled = true})),
                     6);
}

TEST(a_changed_query_visits_only_chunks_with_news) {
    TarnWorld *world = test_world(false);
    TarnEntity *entities = create_movers(world, 2560);
    TarnQuery *changed = tarn_query_create(
        world, &(TarnQueryDescription){.terms = {{TARN_ID(Position), TARN_TERM_CHANGED | TARN_TERM_WRITE}}});
    assert_int_equal(count_visited(changed), 2560);
    assert_int_equal(count_visited(changed), 0);
    tarn_write(world, entities[5], Velocity);
    assert_int_equal(count_visited(changed), 0);
    tarn_write(world, entities[5], Position);
    tarn_write(world, entities[2000], Position);
    TarnRows rows = tarn_query_rows(changed);
    assert_true(tarn_rows_next(&rows));
    tarn_rows_stop(&rows);
    assert_int_equal(count_visited(changed), 512);
    count_visited(tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_WRITE(Position)}}));
    assert_int_equal(count_visited(changed), 2560);

    // The changed last row fills the hole, and must be seen there.
    tarn_write(world, entities[2559], Position);
    tarn_entity_destroy(world, entities[0]);
    rows = tarn_query_rows(changed);
    assert_true(tarn_rows_next(&rows) && tarn_entity_equal(rows.entities[0], entities[2559]));
    tarn_rows_stop(&rows);
}

TEST(a_changed_query_finds_one_change_anywhere_in_a_large_table) {
    TarnWorld *world = test_world(false);
    TarnEntity *entities = create_movers(world, 100 * 256);
    TarnQuery *changed = tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_CHANGED(Position)}});
    count_visited(changed);
    for (size_t chunk = 0; chunk < 100; chunk++) {
        tarn_write(world, entities[chunk * 256 + chunk], Position);
        assert_int_equal(count_visited(changed), 256);
    }
}

TEST(an_entity_made_during_an_iteration_is_usable_at_once_but_not_visited) {
    TarnWorld *world = test_world(false);
    create_movers(world, 10);
    TarnQuery *query = tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_READ(Position)}});
    uint32_t visited = 0;
    for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++, visited++) {
            TarnEntity child = tarn_entity_create(world);
            tarn_set(world, child, Position, {{7, 0, 0}});
            assert_near(tarn_get(world, child, Position)->value.x, 7, 0);
            tarn_entity_destroy(world, rows.entities[i]);
            assert_true(tarn_entity_is_alive(world, rows.entities[i]));
        }
    }
    assert_int_equal(visited, 10);
    assert_int_equal(tarn_query_count(query), 10);
    assert_int_equal(tarn_world_entity_count(world), 10);
}

static void move_and_thin_out(const TarnRows *rows, void *context) {
    (void)context;
    for (uint32_t i = 0; i < rows->count; i++) {
        int number = (int)tarn_column(rows, Position)[i].value.x;
        tarn_column(rows, Position)[i].value.y += 1;
        if (number % 7 == 0) {
            tarn_entity_destroy(rows->world, rows->entities[i]);
        } else if (number % 5 == 0) {
            tarn_set(rows->world, rows->entities[i], Caption, {{"fifth"}});
        }
    }
}

TEST(a_parallel_query_gives_the_same_rows_at_any_thread_count) {
    TarnId orders[2];
    for (uint32_t run = 0; run < 2; run++) {
        tarn_jobs_set_thread_count(run == 0 ? 1 : 4);
        TarnWorld *world = test_world(true);
        create_movers(world, 21000);
        TarnQuery *query = tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_WRITE(Position)}});
        tarn_query_parallel(query, move_and_thin_out, NULL);
        assert_int_equal(tarn_world_entity_count(world), 18000);
        assert_int_equal(
            tarn_query_count(tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_READ(Caption)}})), 3600);
        TarnHasher hasher = {0};
        for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
            tarn_hasher_add(&hasher, rows.columns[0], rows.count * sizeof(Position));
        }
        orders[run] = tarn_hash_pair(tarn_hasher_finish(&hasher), tarn_world_hash(world));
    }
    tarn_jobs_set_thread_count(0);
    assert_true(tarn_id_equal(orders[0], orders[1]));
}

static void record_event(TarnWorld *world, TarnEntity entity, TarnEvent event, void *context) {
    tarn_buffer_format(context, "%s %s; ",
                       event == TARN_ON_ADD   ? "add"
                       : event == TARN_ON_SET ? "set"
                                              : "remove",
                       tarn_get(world, entity, Caption)->text.text);
    if (event == TARN_ON_REMOVE) {
        tarn_entity_destroy(world, entity);
    }
}

TEST(observers_hear_of_add_set_and_remove_while_the_value_is_there) {
    TarnWorld *world = test_world(false);
    TarnBuffer events = {0};
    uint32_t observer = tarn_world_observe(
        world, &(TarnObserver){TARN_ID(Caption), TARN_ON_ADD | TARN_ON_SET | TARN_ON_REMOVE, record_event, &events});
    TarnEntity *entities = create_movers(world, 3);
    tarn_set(world, entities[0], Caption, {{"a"}});
    tarn_set(world, entities[0], Caption, {{"b"}});
    tarn_remove(world, entities[0], Caption);
    assert_false(tarn_entity_is_alive(world, entities[0]));
    tarn_add(world, entities[1], Caption);
    tarn_entity_destroy(world, entities[1]);
    tarn_world_unobserve(world, observer);
    tarn_add(world, entities[2], Caption);
    assert_string_equal(events.data, "add a; set a; set b; remove b; add unnamed; remove unnamed; ");
    tarn_buffer_free(&events);
}

TEST(components_can_come_and_go_and_are_listed_by_name) {
    TarnWorld *world = test_world(false);
    TarnError error;
    TarnComponent *temporary = TARN_NEW(TarnComponent);
    temporary->type = (TarnStruct){.name = "Position", .size = 4};
    assert_false(tarn_component_register(temporary, &error));
    assert_contains(error.message, "two components are named Position");
    temporary->type.name = "Temporary";
    assert_ok(tarn_component_register(temporary, &error));
    TarnEntity entity = create_movers(world, 1)[0];
    assert_non_null(tarn_component_add(world, entity, temporary));
    tarn_component_remove(world, entity, temporary);
    tarn_component_unregister(temporary);
    tarn_free(temporary);
    assert_null(tarn_component_find("Temporary"));
    assert_non_null(tarn_add(world, entity, Caption));

    tarn_log_registry();
    assert_int_equal(test_log_count(TARN_LOG_DEBUG, "component "), tarn_component_count());
    assert_int_equal(test_log_count(TARN_LOG_DEBUG, "component Velocity (12 bytes)"), 1);
}
