// A game that uses every module: its frames allocate nothing, and its memory stays flat however long it runs.
#include "core/platform.h"
#include "render/target.h"
#include "render/view.h"
#include "runtime/timeline.h"
#include "scene/play.h"
#include "steady/heap.h"
#include "support/editor/session.h"

#include <tarn/system.h>

#define STEPS_A_MINUTE 3600

// The sanitizers are there for faults, which a short run shows as well.
#ifdef __SANITIZE_ADDRESS__
#define SOAK_MINUTES 2
#define PLAY_ROUNDS 40
#else
#define SOAK_MINUTES 60
#define PLAY_ROUNDS 1000
#endif

static const char busy_script[] =
    "return {\n"
    "  fields = { hits = 0, ball = tarn.field.entity() },\n"
    "  on_start = function(self)\n"
    "    tarn.every(0.25, function() tarn.emit('tick') end)\n"
    "    tarn.on('tick', function() tarn.tween(self.entity, { scale = { x = 1 + self.hits % 2 } }, 0.2) end)\n"
    "  end,\n"
    "  on_fixed_update = function(self, dt)\n"
    "    self.entity:rotate(tarn.vec3(0, 1, 0), dt)\n"
    "    self.hits = self.hits + (tarn.physics.raycast({0, 9, 0}, {0, -1, 0}) and 1 or 0)\n"
    "    for _, lamp in ipairs(tarn.query('PointLight')) do lamp.PointLight.intensity = 1 + self.hits % 3 end\n"
    "  end,\n"
    "}\n";

static const char spawner_script[] =
    "return {\n"
    "  on_start = function(self)\n"
    "    local count = 0\n"
    "    tarn.every(0.2, function()\n"
    "      count = count + 1\n"
    "      local shot = tarn.spawn('assets/shot.prefab.json', tarn.vec3(count % 7 - 3, 1, 0))\n"
    "      shot.name = 'Shot ' .. count\n"
    "      tarn.audio.play('assets/hum.wav')\n"
    "      tarn.particles.spawn('assets/sparks.particles.json', shot.position)\n"
    "      tarn.after(0.7, function() shot:destroy() end)\n"
    "    end)\n"
    "  end,\n"
    "}\n";

static void write_sound(void) {
    static const char wave[44 + 1600] =
        "RIFF\x64\x06\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x80\x3E\0\0\2\0\x10\0data\x40\x06";
    TarnError error;
    assert_ok(tarn_file_save(test_path("project/assets/hum.wav"), wave, sizeof wave, &error));
}

static void create(TarnEditor *editor, const char *name, const char *preset, const char *components) {
    test_do(editor, "entity.create", "{'name': '%s', 'preset': '%s', 'components': {%s}}", name, preset,
            test_quoted(components));
}

static TarnEditor *small_game(void) {
    TarnEditor *editor = test_editor("empty");
    write_sound();
    test_write("project/scripts/Busy.lua", busy_script);
    test_write("project/scripts/Spawner.lua", spawner_script);
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "asset.create_particles", "{'path': 'assets/sparks.particles.json', 'preset': 'sparks'}");
    test_do(editor, "asset.create_animation", "{'path': 'assets/bob.animation.json'}");
    for (int key = 0; key < 2; key++) {
        test_do(editor, "animation.set_key",
                "{'asset': 'assets/bob.animation.json', 'component': 'Transform', 'field': 'position.y', 'time': %d, "
                "'value': [%d]}",
                key, key);
    }
    create(editor, "Shot", "dynamic_sphere",
           "'PointLight': {}, 'Animator': {}, 'ParticleEmitter': {'effect': 'assets/sparks.particles.json'}");
    test_do(editor, "prefab.create", "{'entity': '/Shot', 'path': 'assets/shot.prefab.json'}");
    create(editor, "Camera", "camera", "");
    create(editor, "Sun", "directional_light", "");
    create(editor, "Floor", "static_box", "'Transform': {'position': [0, -1, 0], 'scale': [20, 1, 20]}");
    create(
        editor, "Bob", "box",
        "'Animator': {'clip': 'assets/bob.animation.json'}, 'AudioSource': {'sound': 'assets/hum.wav', 'loop': true}");
    test_do(editor, "entity.create", "{'name': 'Screen', 'components': {'GuiCanvas': {}, 'GuiLayout': {}}}");
    test_do(editor, "entity.create",
            "{'name': 'Go', 'parent': '/Screen', 'components': {'GuiButton': {'text': 'Go'}}}");
    return editor;
}

static void step(TarnWorld *world, uint32_t steps) {
    for (uint32_t index = 0; index < steps; index++) {
        tarn_world_step(world);
    }
}

static TarnWorld *play(TarnEditor *editor) {
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 2}");
    return tarn_editor_world(editor);
}

static void assert_no_complaints(void) {
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "") + test_log_count(TARN_LOG_ERROR, ""), 0);
}

// Before any test that draws, since the graphics driver's threads go on allocating.
TEST(the_crash_recorder_of_an_export_allocates_nothing) {
    TarnEditor *editor = small_game();
    create(editor, "Busy", "box", "'Busy': {}, 'Transform': {'position': [4, 0, 0]}");
    TarnWorld *world = tarn_scene_begin_play(tarn_editor_world(editor), 1);
    TarnTimeline timeline = {.hashing = TARN_HASH_SELDOM};
    tarn_timeline_begin(&timeline, world, &(TarnGameSettings){.window = TARN_WINDOW_DEFAULTS}, test_path("project"));
    TarnError error;
    assert_ok(tarn_timeline_record(&timeline, test_path("running.rec"), &error));
    uint64_t before = 0;
    for (int frame = 0; frame < 900; frame++) {
        before = frame == 600 ? heap_allocations() : before;
        tarn_timeline_play(&timeline, 1.0 / 60);
    }
    assert_int_equal(heap_allocations() - before, 0);
    assert_ok(tarn_timeline_close(&timeline, &error));
    tarn_world_destroy(world);
    assert_no_complaints();
}

TEST(a_steady_frame_allocates_nothing) {
    TarnEditor *editor = small_game();
    create(editor, "Busy", "box", "'Busy': {}, 'Transform': {'position': [4, 0, 0]}");
    create(editor, "Walker", "capsule", "'CharacterController': {}, 'Transform': {'position': [-4, 1, 0]}");
    create(editor, "Ball", "dynamic_sphere",
           "'RigidBody': {'restitution': 1, 'linear_damping': 0}, 'Transform': {'position': [0, 0.3, 4]}");
    TarnWorld *world = play(editor);
    TarnError error;
    TarnTarget *target = tarn_target_create(32, 18, &error);
    assert_ok(target != NULL);
    step(world, 600);

    uint64_t before = heap_allocations();
    step(world, 300);
    assert_int_equal(heap_allocations() - before, 0);

    // The graphics driver allocates as it likes, so with drawing only the engine's own count.
    for (int frame = 0; frame < 16; frame++) {
        before = frame == 8 ? tarn_allocation_count() : before;
        step(world, 1);
        assert_ok(tarn_render_cameras(world, target, false, &error));
    }
    assert_int_equal(tarn_allocation_count() - before, 0);
    tarn_target_destroy(target);
    assert_true(test_at(test_do(editor, "entity.get", "{'entity': '/Busy'}"), "components.Busy.hits")->number > 900);
    assert_no_complaints();
}

typedef struct Memory {
    size_t heap;
    size_t resident; // with Lua's heap
} Memory;

static Memory measure(void) {
    return (Memory){heap_bytes_in_use(), tarn_resident_memory()};
}

static void assert_flat(Memory before) {
    Memory after = measure();
    print_message("The heap grew by %ld bytes, and the process by %ld.\n", (long)(after.heap - before.heap),
                  (long)(after.resident - before.resident));
    assert_true(after.heap < before.heap + (64 << 10));
#ifndef __SANITIZE_ADDRESS__
    // The system hands out memory in steps of up to 2 MiB.
    assert_true(after.resident < before.resident + (6 << 20));
#endif
    assert_no_complaints();
}

TEST(an_hour_of_spawning_and_destroying_leaves_memory_flat) {
    TarnEditor *editor = small_game();
    create(editor, "Spawner", "box", "'Spawner': {}");
    TarnWorld *world = play(editor);
    step(world, STEPS_A_MINUTE);
    Memory before = measure();
    step(world, (SOAK_MINUTES - 1) * STEPS_A_MINUTE);
    assert_flat(before);
    assert_contains(test_json_text(test_do(editor, "scene.outline", "{}")),
                    test_format("Shot %d", SOAK_MINUTES * 300 - 1));
}

TEST(a_thousand_rounds_of_play_and_stop_leave_memory_flat) {
    TarnEditor *editor = small_game();
    create(editor, "Spawner", "box", "'Spawner': {}, 'Busy': {}");
    Memory before = {0};
    TarnError error;
    for (int round = 0; round < PLAY_ROUNDS; round++) {
        before = round == 20 ? measure() : before;
        // Not test_do, which keeps each result until the test ends.
        assert_ok(tarn_editor_execute_text(editor, "play.start", "{\"paused\": true}", NULL, &error) ==
                      TARN_STATUS_OK &&
                  tarn_editor_execute_text(editor, "play.step", "{\"steps\": 15}", NULL, &error) == TARN_STATUS_OK &&
                  tarn_editor_execute_text(editor, "play.stop", "{}", NULL, &error) == TARN_STATUS_OK);
    }
    assert_flat(before);
}
