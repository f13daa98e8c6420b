#include "stage.h"

#include "ecs/value.h"
#include "scene/scene_file.h"

#include <string.h>

static const char every_type[] =
    "return { help = 'All kinds.', fields = {\n"
    "  on = true, count = 3, speed = tarn.field.number(2.5, {min = 0, max = 9, help = 'Metres a second.'}),\n"
    "  title = 'x', flat = tarn.vec2(1, 2), place = tarn.vec3(1, 2, 3), four = tarn.field.vec4(),\n"
    "  turn = tarn.field.quat(), tint = tarn.field.color('#ffffff'), mood = tarn.field.enum({'calm', 'angry'}, "
    "'angry'),\n"
    "  powers = tarn.field.flags({'fly', 'swim'}, {'swim'}), door = tarn.field.entity(),\n"
    "  sound = tarn.field.asset('sound'), weights = {1, 2.5}, stats = {hit_points = 10, label = 'a'},\n"
    "  waves = tarn.field.list({size = 1, names = tarn.field.list('')}),\n"
    "  friends = tarn.field.list(tarn.field.entity()),\n"
    "} }";

static const char *saved(TarnWorld *world) {
    TarnBuffer text = tarn_scene_text(world);
    const char *copy = test_format("%s", text.data);
    tarn_buffer_free(&text);
    return copy;
}

TEST(fields_of_every_type_come_in_the_order_of_the_text) {
    script("All", every_type);
    assert_no_errors();
    const TarnStruct *type = &tarn_component_find("All")->type;
    const char *listing = "";
    TARN_EACH_FIELD(field, type) {
        listing = test_format("%s %s=%d%s", listing, field->name, field->type, field->list ? "[]" : "");
    }
    assert_string_equal(listing,
                        " on=0 count=3 speed=5 title=11 flat=6 place=7 four=8 turn=9 tint=10 mood=12 powers=13 "
                        "door=14 sound=15 weights=5[] stats=16 waves=16[] friends=14[]");
    assert_string_equal(type->help, "All kinds.");
    assert_string_equal(tarn_struct_field(type, "speed")->help, "Metres a second.");
    assert_near(tarn_struct_field(type, "speed")->max, 9, 0);
    TarnWorld *world = new_world(true);
    spawn(world, "A", "All", NULL);
    lua(world, "a = tarn.find('A').All");
    assert_lua(world,
               "a.on, a.count, a.speed, a.title, a.place, a.turn, a.tint, a.mood, a.powers, a.door, a.weights, a.stats",
               "true\t3\t2.5\tx\t(1, 2, 3)\t(0, 0, 0, 1)\t(1, 1, 1, 1)\tangry\t{\"swim\"}\tnil\t{1.0, "
               "2.5}\t{hit_points = 10, label = \"a\"}");
}

TEST(writes_reach_the_component_within_its_ranges) {
    script("All", every_type);
    TarnWorld *world = new_world(true);
    spawn(world, "A", "All", NULL);
    lua(world, "a = tarn.find('A').All a.speed = 100 a.place = {y = 7} a.door = a.entity a.mood = 'calm' a.own = {1}");
    assert_lua(world, "a.speed, a.place, a.door, a.own", "9.0\t(1, 7, 3)\tEntity \"A\"\t{1}");
    assert_contains(saved(world), "\"mood\": \"calm\"");
    assert_null(strstr(saved(world), "own"));
    assert_contains(lua_error_of(world, "a.count = 0.5"), "All.count holds whole numbers");
    assert_contains(lua_error_of(world, "a.speed = 0 / 0"), "NaN");
    assert_contains(lua_error_of(world, "a.title = 5"), "All.title must be a string, not a number");
    assert_contains(lua_error_of(world, "a.mood = 'sad'"), "not one of calm, angry");
    assert_contains(lua_error_of(world, "a.place.x = 1"), "never changes");
    assert_contains(lua_error_of(world, "a.entity.Transform.positon = 1"), "did you mean \"position\"");
    assert_contains(lua_error_of(world, "return a.entity.Trnsform"), "did you mean \"Transform\"");
}

TEST(lists_and_structs_change_in_place) {
    script("All", every_type);
    TarnWorld *world = new_world(true);
    spawn(world, "A", "All", NULL);
    lua(world, "a = tarn.find('A').All table.insert(a.weights, 1, 9) table.remove(a.weights, 2) a.stats.label = 'b'");
    assert_lua(world, "a.weights, #a.weights, a.stats", "{9.0, 2.5}\t2\t{hit_points = 10, label = \"b\"}");
    lua(world, "table.insert(a.waves, {size = 5}) a.waves[2] = {names = {'n'}} table.insert(a.waves[1].names, 'm')");
    lua(world, "table.sort(a.waves, function(x, y) return x.size < y.size end)");
    assert_lua(world, "a.waves", "{{names = {\"n\"}, size = 1}, {names = {\"m\"}, size = 5}}");
    lua(world, "a.waves = {a.waves[2], a.waves[1]} second = a.waves[2]");
    assert_lua(world, "a.waves[1].size", "5");
    assert_contains(lua_error_of(world, "a.waves = {{size = 2}, {size = 'big'}}"), "size must be a number");
    assert_lua(world, "#a.waves, a.waves[1].size", "2\t5");
    assert_contains(lua_error_of(world, "a.waves = {} return second.size"), "item 2 of waves has been removed");
    assert_lua(world, "a.friends = {false, a.entity} local n = 0 for _ in pairs(a.friends) do n = n + 1 end return n",
               "2");
}

TEST(a_wrong_declaration_names_its_line) {
    static const char *const cases[][2] = {
        {"return {\nfields = {\nitems = {} } }", "scripts/Bad.lua:3: the type of the field items cannot be told"},
        {"return { fields = {\na = tarn.field.number(1, {mni = 0}) } }",
         "scripts/Bad.lua:2: a field has no option \"mni\""},
        {"return { fields = {\n\na = tarn.field.integer('x') } }", "scripts/Bad.lua:3: Bad.a must be a number"},
        {"return { fields = {\na = tarn.field.asset('sond') } }",
         "scripts/Bad.lua:2: the field a: \"sond\" is no type"},
        {"return { fields = { entity = 1 } }", "cannot be named entity"},
        {"\nreturn { fields = {", "scripts/Bad.lua:2: "},
        {"\ntarn.find('A')", "scripts/Bad.lua:2: tarn.find: there is no game yet"},
        {"\033Lua", "only source text"},
    };
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        script("Bad", cases[i][0]);
        uint32_t count;
        const TarnScriptProblem *problems = tarn_script_problems(&count);
        assert_int_equal(count, 1);
        assert_contains(problems[0].message, cases[i][1]);
        assert_null(tarn_component_find("Bad"));
    }
}

TEST(a_script_cannot_take_a_built_in_name_or_anothers) {
    const TarnComponent *camera = tarn_component_find("Camera");
    script("Camera", "return {fields = {a = 1}}");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "scripts/Camera.lua:1: there is already a built-in component"), 1);
    assert_ptr_equal(tarn_component_find("Camera"), camera);
    script("Door", "return {}");
    script("more/Door", "return {on_updat = function() end, fields = {}}");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "scripts/Door.lua defines Door already"), 1);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "did you mean \"on_update\""), 1);
}

TEST(values_follow_names_through_changes_and_absence) {
    TarnWorld *world = new_world(false);
    script("Door", "return {fields = {speed = 1.0, key = 'a', size = 2}}");
    TarnEntity door = spawn(world, "D", "Door", "{'speed': 4, 'key': 'gold', 'size': 7}");
    tarn_component_set_enabled(world, door, tarn_component_find("Door"), false);
    const char *before = saved(world);
    script("Door", NULL);
    assert_null(tarn_component_find("Door"));
    assert_string_equal(saved(world), before);
    script("Door", "return {fields = {size = 'big', pace = tarn.field.number(1, {was = 'speed'})}}");
    const TarnJson *fields = test_at(test_json(saved(world)), "entities.0.components.Door");
    assert_true(tarn_json_equal(
        fields, test_json(test_quoted("{'$enabled': false, 'size': 'big', 'pace': 4, 'key': 'gold'}"))));
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "Door has changed"), 1);
    assert_true(tarn_component_has(world, door, tarn_component_find("Door")));
}
