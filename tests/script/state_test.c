#include "stage.h"

// All of its state is in Lua, and depends on the order of tables that are keyed by address.
static const char tangle[] = "local set, count = {}, 0\n"
                             "trail = ''\n"
                             "return {on_start = function(self)\n"
                             "  local hidden = 0\n"
                             "  while true do\n"
                             "    hidden = hidden + 1 count = count + 1\n"
                             "    set[{}] = count set[function() return hidden end] = -count\n"
                             "    local order = {}\n"
                             "    for _, value in pairs(set) do order[#order + 1] = value end\n"
                             "    table.sort(order, function(a, b) return a % 3 < b % 3 end)\n"
                             "    trail = table.concat(order, ',') .. tostring(order) .. hidden\n"
                             "    tarn.wait()\n"
                             "  end\n"
                             "end}";

static TarnWorld *tangled_world(void) {
    TarnWorld *world = new_world(true);
    spawn(world, "A", "Tangle", NULL);
    spawn(world, "B", "Tangle", NULL);
    return world;
}

TEST(two_runs_agree_whether_or_not_they_are_hashed_on_the_way) {
    script("Tangle", tangle);
    TarnWorld *first = tangled_world();
    TarnWorld *second = tangled_world();
    for (int i = 0; i < 60; i++) {
        steps(first, 1);
        steps(second, 1);
        tarn_world_hash(first);
    }
    assert_true(tarn_id_equal(tarn_world_hash(first), tarn_world_hash(second)));
    assert_string_equal(lua(first, "trail, math.random(1000000)"), lua(second, "trail, math.random(1000000)"));
    assert_no_errors();
}

TEST(the_hash_sees_upvalues_and_the_locals_of_waiting_tasks) {
    static const char *const hiders[] = {"local x = %d keep = function() return x end",
                                         "tarn.start(function() local x = %d tarn.wait(9) print(x) end)",
                                         "tarn.create('A', {Plain = {}}).Plain.own = {tarn.vec3(%d)}"};
    script("Plain", "return {}");
    for (size_t i = 0; i < TARN_COUNT(hiders); i++) {
        TarnId hashes[3];
        for (int run = 0; run < 3; run++) {
            TarnWorld *world = new_world(true);
            lua(world, test_format("load(([[%s]]):format(%d))()", hiders[i], run / 2));
            hashes[run] = tarn_world_hash(world);
        }
        assert_true(tarn_id_equal(hashes[0], hashes[1]));
        assert_false(tarn_id_equal(hashes[0], hashes[2]));
    }
}

TEST(a_restored_state_goes_on_exactly_as_it_did) {
    script("Tangle", tangle);
    TarnError error;
    TarnWorld *world = tangled_world();
    const TarnBuffer *checkpoints[] = {save_scripts(world), NULL};
    steps(world, 20);
    checkpoints[1] = save_scripts(world);
    steps(world, 30);
    const char *trail = lua(world, "trail");
    for (int i = 0; i < 4; i++) {
        assert_ok(restore_scripts(world, checkpoints[i % 2], &error));
        steps(world, i % 2 ? 30 : 50);
        assert_lua(world, "trail", trail);
    }
    assert_false(restore_scripts(tangled_world(), checkpoints[1], &error));
    assert_contains(error.message, "another world");
    script("Other", "return {}");
    assert_false(restore_scripts(world, checkpoints[1], &error));
    assert_contains(error.message, "have changed");
}

TEST(spawning_and_destroying_leaves_memory_flat) {
    script(
        "Spark",
        "return {on_start = function(self) self.own = {} tarn.on('x', print) tarn.wait() self.entity:destroy() end}");
    TarnWorld *world = new_world(true);
    lua(world, "tarn.every(0, function() for i = 1, 10 do tarn.create('S', {Spark = {}}) end end)");
    size_t sizes[2];
    for (int i = 0; i < 2; i++) {
        steps(world, 300);
        lua(world, "collectgarbage()");
        sizes[i] = tarn_script_memory(world);
    }
    assert_true(sizes[1] < sizes[0] + 50000);
    assert_no_errors();
}
