#include "fair.h"

#include "animation/puppet.h"
#include "core/bytes.h"
#include "core/platform.h"

static const char director[] =
    "local spawned, ages = 0, {}\n"
    "local count = coroutine.wrap(function() local n = 0 while true do n = n + 3 coroutine.yield(n) end end)\n"
    "return {\n"
    "  fields = { score = 0.0, gain = 1.0, notes = {''}, friend = tarn.field.entity() },\n"
    "  on_start = function(self)\n"
    "    self.entity.persistent = true\n"
    "    self.score = (tarn.save.exists('best') and 1000 or 0) + tarn.display.size().x\n"
    "    tarn.on('popped', function() self.score = self.score + 100 end)\n"
    "    tarn.every(0.1, function()\n"
    "      spawned = spawned + 1\n"
    "      local ball = tarn.spawn('assets/ball.prefab.json', tarn.vec3(math.random(), 1.5, math.random()))\n"
    "      ages[{}] = spawned\n"
    "      self.friend = ball\n"
    "      table.insert(self.notes, 'ball ' .. count())\n"
    "      if spawned % 4 == 0 then self.voice = tarn.audio.play('assets/pop.wav') end\n"
    "    end)\n"
    "    for round = 1, 100 do\n"
    "      tarn.wait(0.7)\n"
    "      tarn.save.write('best', { round = round })\n"
    "      tarn.wait(0.6)\n"
    "      tarn.scene.change(round % 2 == 1 and 'scenes/other.scene.json' or 'scenes/main.scene.json')\n"
    "    end\n"
    "  end,\n"
    "  on_update = function(self, dt)\n"
    "    for _, age in pairs(ages) do self.score = self.score * 0.99 + age * dt end\n"
    "    if tarn.save.exists('best') then self.score = self.score + (tarn.save.read('best').round or 0) end\n"
    "    if self.voice then self.score = self.score + tarn.audio.time(self.voice) end\n"
    "  end,\n"
    "  on_fixed_update = function(self)\n"
    "    self.score = self.score + self.gain * tarn.input.value('move_x')\n"
    "    local puppet = tarn.find('Puppet')\n"
    "    if puppet and tarn.input.pressed('jump') then tarn.animation.trigger(puppet, 'hit') end\n"
    "  end,\n"
    "}\n";

static const char ball[] = "return {\n"
                           "  fields = { bumps = 0 },\n"
                           "  on_start = function(self)\n"
                           "    local life = 0.4 + math.random()\n"
                           "    tarn.wait(life)\n"
                           "    self.entity:destroy()\n"
                           "  end,\n"
                           "  on_fixed_update = function(self)\n"
                           "    self.entity:add_force(tarn.vec3(tarn.input.value('move_x') * 20, 0, 0))\n"
                           "  end,\n"
                           "  on_contact_enter = function(self) self.bumps = self.bumps + 1 end,\n"
                           "  on_destroy = function(self) tarn.emit('popped') tarn.create('Shard', {Spin = {}}) end,\n"
                           "}\n";

static const char floor_entity[] = "{'name': 'Floor', 'components': {'Transform': {'position': [0, -0.5, 0], "
                                   "'scale': [40, 1, 40]}, 'Primitive': {}, 'Collider': {}}}";

void write_buzz(const char *name) {
    enum {
        RATE = 8000,
        SIZE = RATE
    };

    const uint32_t format[] = {16, 1 | 1 << 16, RATE, RATE * 2, 2 | 16 << 16};
    TarnBuffer wave = {0};
    tarn_buffer_append_text(&wave, "RIFF");
    TARN_WRITE_BYTES(&wave, (uint32_t){SIZE + 36});
    tarn_buffer_append_text(&wave, "WAVEfmt ");
    TARN_WRITE_BYTES(&wave, format);
    tarn_buffer_append_text(&wave, "data");
    TARN_WRITE_BYTES(&wave, (uint32_t){SIZE});
    for (int i = 0; i < SIZE / 2; i++) {
        TARN_WRITE_BYTES(&wave, (int16_t){(int16_t)(i % 20 * 1000 - 10000)});
    }
    assert_true(tarn_file_save_unsynced(test_path(name), wave.data, wave.size, NULL));
    tarn_buffer_free(&wave);
}

TarnEditor *fair_open(void) {
    TarnEditor *editor = puppet_open();
    puppet_control(editor, "'parameters': [{'name': 'hit', 'type': 'trigger'}], 'layers': [{'states': [{'name': "
                           "'Idle', 'clip': '@Wave'}, {'name': 'Hit', 'clip': '@Lift', 'loop': 'once'}], "
                           "'transitions': [{'to': 'Hit', 'conditions': [{'parameter': 'hit'}]}, "
                           "{'from': 'Hit', 'to': 'Idle'}]}]");
    test_write("project/scripts/Director.lua", director);
    test_write("project/scripts/Ball.lua", ball);
    test_write("project/assets/ball.prefab.json",
               test_quoted("{'entities': [{'name': 'Ball', 'components': {'Primitive': {'shape': 'sphere'}, "
                           "'Collider': {}, 'RigidBody': {}, 'Ball': {}}}]}"));
    test_write("project/scenes/other.scene.json", test_quoted(test_format("{'entities': [%s]}", floor_entity)));
    write_buzz("project/assets/pop.wav");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "%s", test_quoted(floor_entity));
    test_do(editor, "entity.create", "{'name': 'Director', 'components': {'Director': {}}}");
    test_do(editor, "entity.create",
            "{'name': 'Swing', 'components': {'Transform': {'position': [1, 1, 0]}, 'Primitive': {}, "
            "'Collider': {}, 'RigidBody': {}, 'Joint': {'anchor': [-1, 1, 0]}}}");
    test_do(editor, "entity.create",
            "{'name': 'Walker', 'components': {'Transform': {'position': [-1, 2, 0]}, 'CharacterController': {}}}");
    test_do(editor, "scene.save", "{}");
    return editor;
}

void counter_write(const char *amount) {
    test_write("project/scripts/Counter.lua",
               test_format("return {\n"
                           "  fields = { total = 0.0, speed = 1.0, friend = tarn.field.entity() },\n"
                           "  on_fixed_update = function(self)\n"
                           "    self.total = self.total + %s * (tarn.input.down('jump') and 10 or 1)\n"
                           "  end,\n"
                           "}\n",
                           amount));
}

TarnEditor *counter_open(void) {
    TarnEditor *editor = test_editor("empty");
    counter_write("self.speed");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Counter', 'components': {'Counter': {}}}");
    test_do(editor, "scene.save", "{}");
    return editor;
}

const char *hash_now(TarnEditor *editor) {
    return test_at(test_do(editor, "play.hash", "{}"), "hash")->string;
}

uint64_t step_by(TarnEditor *editor, uint64_t steps) {
    return (uint64_t)test_at(test_do(editor, "play.step", "{'steps': %llu}", (unsigned long long)steps), "step")
        ->number;
}

const char *seek_to(TarnEditor *editor, uint64_t step) {
    const TarnJson *result = test_do(editor, "play.seek", "{'step': %llu}", (unsigned long long)step);
    assert_int_equal(test_at(result, "step")->number, step);
    assert_int_equal(tarn_json_number(tarn_json_member(result, "diverged"), 0), 0);
    return hash_now(editor);
}

double number_of(TarnEditor *editor, const char *entity, const char *path) {
    return test_at(test_at(test_do(editor, "entity.get", "{'entity': '%s'}", entity), "components"), path)->number;
}

double timeline_number(TarnEditor *editor, const char *key) {
    return test_at(test_do(editor, "play.timeline", "{}"), key)->number;
}
