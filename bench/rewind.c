// Seeking in the first minute of a scene with 200 bodies that never rest, each with a script and a coroutine.
#include "harness/editor.h"

#include "command/play.h"
#include "core/hash.h"
#include "runtime/moment_hash.h"

enum {
    BODIES = 200,
    STEPS = 3600,
    SEEKS = 60
};

static const char hopper[] = "return {\n"
                             "  fields = { hops = 0, bumps = 0 },\n"
                             "  on_start = function(self)\n"
                             "    local trail = {}\n"
                             "    while true do\n"
                             "      tarn.wait(0.3 + math.random())\n"
                             "      self.hops = self.hops + 1\n"
                             "      trail[self.hops % 8 + 1] = self.entity.position\n"
                             "      self.entity:add_impulse(tarn.random.direction() + tarn.up * 3)\n"
                             "    end\n"
                             "  end,\n"
                             "  on_fixed_update = function(self)\n"
                             "    self.entity:add_force(self.entity.position:with{ y = 0 } * -0.3)\n"
                             "  end,\n"
                             "  on_contact_enter = function(self) self.bumps = self.bumps + 1 end,\n"
                             "}\n";

static TarnEditor *open_arena(void) {
    const char *project = bench_project("empty");
    bench_require(tarn_file_save_unsynced(tarn_path_join(bench_arena(), project, "scripts/Hopper.lua"), hopper,
                                          sizeof hopper - 1, &bench_error));
    TarnEditor *editor = tarn_project_open_editor(project, &bench_error);
    bench_require(editor != NULL);
    bench_command(editor, "entity.create",
                  BENCH_JSON("{'name': 'Floor', 'components': {'Transform': {'position': [0, -0.5, 0], "
                             "'scale': [200, 1, 200]}, 'Collider': {}}}"));
    for (int i = 0; i < BODIES; i++) {
        bench_command(editor, "entity.create",
                      BENCH_JSON("{'name': 'Hopper', 'components': {'Transform': {'position': [%d, 1, %d]}, "
                                 "'Primitive': {'shape': '%s'}, 'Collider': {}, 'RigidBody': {}, 'Hopper': {}}}",
                                 i % 15 * 2 - 14, i / 15 * 2 - 14, i % 2 ? "sphere" : "box"));
    }
    return editor;
}

BENCH(seek) {
    BenchRow *play = bench_row((BenchWork){"A recorded step of 200 bodies and 200 scripts, with its hash",
                                           "the hash alone", BENCH_MS, .per = 60});
    BenchRow *usual = bench_row((BenchWork){"Seek to a random step of its first minute", NULL, BENCH_MS, .most = 250});
    BenchRow *worst = bench_row((BenchWork){"The slowest of 60 such seeks", NULL, BENCH_MS, .most = 250});
    BenchRow *memory = bench_row((BenchWork){"Memory for rewinding that minute", NULL, BENCH_MIB,
                                             .most = (TARN_CHECKPOINT_MEMORY + TARN_MOMENT_MEMORY) >> 20});
    TarnEditor *editor = open_arena();
    bench_command(editor, "play.start", BENCH_JSON("{'paused': true}"));
    for (int second = 0; second < STEPS / 60; second++) {
        BENCH_TIME(&play->tarn) {
            bench_command(editor, "play.step", BENCH_JSON("{'steps': 60}"));
        }
        double began = bench_seconds();
        tarn_world_hash(tarn_editor_world(editor));
        bench_add(&play->peer, (bench_seconds() - began) * 60);
    }
    const TarnTimeline *timeline = tarn_editor_timeline(editor);
    bench_add(&memory->tarn, (double)tarn_timeline_memory(timeline));
    bench_note(memory, "%u checkpoints", timeline->checkpoints.kept.count);
    TarnRandom random = {1};
    double slowest = 0;
    for (int round = 0; round < SEEKS; round++) {
        uint32_t step = 1 + tarn_random_below(&random, STEPS);
        BENCH_TIME(&usual->tarn) {
            bench_command(editor, "play.seek", BENCH_JSON("{'step': %u}", step));
        }
        slowest = fmax(slowest, usual->tarn.values.items[round]);
        uint64_t recorded = timeline->recording.moments.items[step - 1].hash;
        bench_agree(usual, recorded == 0 || recorded == tarn_moment_hash(timeline->world));
    }
    bench_add(&worst->tarn, slowest);
    tarn_editor_destroy(editor);
}
