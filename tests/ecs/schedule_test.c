#include "fixture.h"

static TarnBuffer trace;

#define TRACER(name)                                                                                                   \
    static void trace_##name(TarnWorld *world, const TarnFrame *frame) {                                               \
        (void)world;                                                                                                   \
        (void)frame;                                                                                                   \
        tarn_buffer_append_text(&trace, #name " ");                                                                    \
    }

TRACER(a)
TRACER(b)
TRACER(c)
TRACER(startup)
TRACER(fixed)
TRACER(game)

static void unregister(void *system) {
    tarn_system_unregister(system);
    tarn_buffer_free(&trace);
}

static void add_system(TarnSystem description) {
    TarnError error;
    TarnSystem *system = tarn_arena_copy(test_arena(), &description, sizeof description);
    assert_ok(tarn_system_register(system, &error));
    test_defer(unregister, system);
}

TEST(systems_run_by_phase_then_by_constraint_then_by_name) {
    add_system((TarnSystem){.name = "b", .run = trace_b});
    add_system((TarnSystem){.name = "a", .run = trace_a, .after = {"c", "not there"}});
    add_system((TarnSystem){.name = "c", .run = trace_c});
    add_system((TarnSystem){.name = "game", .run = trace_game, .play_only = true, .before = {"c"}});
    add_system((TarnSystem){.name = "fixed", .run = trace_fixed, .phase = TARN_PHASE_FIXED});
    add_system((TarnSystem){.name = "startup", .run = trace_startup, .phase = TARN_PHASE_STARTUP});
    TarnWorld *playing = test_world(true);
    tarn_world_step(playing);
    tarn_world_advance(playing, 2.5 / 60);
    assert_string_equal(trace.data, "startup game c a b fixed game c a b fixed fixed ");
    assert_near(tarn_world_frame(playing)->interpolation, 0.5, 1e-6);
    tarn_buffer_free(&trace);
    tarn_world_advance(test_world(false), 0.1);
    assert_string_equal(trace.data, "startup c a b ");
}

TEST(a_cycle_in_the_order_is_an_error_that_names_the_systems) {
    add_system((TarnSystem){.name = "a", .run = trace_a, .before = {"b"}});
    add_system((TarnSystem){.name = "b", .run = trace_b});
    TarnError error;
    assert_false(
        tarn_system_register(&(TarnSystem){.name = "c", .run = trace_c, .after = {"b"}, .before = {"a"}}, &error));
    assert_string_equal(
        error.message,
        "the order of systems has a cycle: c, which runs after b, which runs after a, which runs after c");
}

static void move(const TarnRows *rows, const TarnFrame *frame) {
    for (uint32_t i = 0; i < rows->count; i++) {
        tarn_column(rows, Position)[i].value.x += tarn_column(rows, Velocity)[i].value.x * frame->delta;
    }
}

TEST(a_second_has_sixty_fixed_steps_at_any_frame_rate) {
    add_system((TarnSystem){
        .name = "move", .phase = TARN_PHASE_FIXED, .each = move, .terms = {TARN_WRITE(Position), TARN_READ(Velocity)}});
    static const int rates[] = {30, 60, 144, 240};
    TarnId first = {0};
    for (size_t i = 0; i < TARN_COUNT(rates); i++) {
        TarnWorld *world = test_world(true);
        TarnEntity entity = create_movers(world, 1)[0];
        for (int frame = 0; frame < rates[i]; frame++) {
            tarn_world_advance(world, 1.0 / rates[i]);
        }
        assert_int_equal(tarn_world_frame(world)->step, 60);
        assert_near(tarn_get(world, entity, Position)->value.x, 1, 1e-5);
        first = i == 0 ? tarn_world_hash(world) : first;
        assert_true(tarn_id_equal(tarn_world_hash(world), first));
    }
}

TEST(a_steady_frame_allocates_nothing) {
    add_system((TarnSystem){
        .name = "move", .each = move, .terms = {TARN_WRITE(Position), TARN_READ(Velocity)}, .parallel = true});
    TarnWorld *world = test_world(true);
    create_movers(world, 10000);
    for (int frame = 0; frame < 3; frame++) {
        tarn_world_step(world);
    }
    uint64_t before = tarn_allocation_count();
    for (int frame = 0; frame < 10; frame++) {
        tarn_world_step(world);
    }
    assert_int_equal(tarn_allocation_count(), before);
}
