#include "fixture.h"

#include "ecs/value_json.h"

typedef enum Mood {
    MOOD_CALM,
    MOOD_ANGRY
} Mood;

typedef struct Stop {
    TarnString name;
    float wait;
} Stop;

typedef struct Everything {
    bool on;
    int32_t lives;
    uint32_t count;
    int64_t score;
    float ratio;
    double precise;
    TarnVec2 flat;
    TarnVec3 place;
    TarnVec4 wide;
    TarnQuat turn;
    TarnColor tint;
    TarnString title;
    Mood mood;
    uint32_t sides;
    TarnEntityRef target;
    TarnAssetRef picture;
    Stop home;
    TARN_ARRAY(Stop) route;
    TARN_ARRAY(TarnString) words;
} Everything;

static const TarnStruct stop_type = {
    .size = sizeof(Stop),
    .defaults = &(const Stop){.wait = 2},
    .fields = (const TarnField[]){TARN_FIELD(Stop, name, ""), TARN_FIELD(Stop, wait, ""), {0}},
};

static const char *const moods[] = {"calm", "angry", NULL};
static const char *const sides[] = {"left", "right", "top", NULL};

static const TarnField everything_fields[] = {
    TARN_FIELD(Everything, on, ""),
    TARN_FIELD(Everything, lives, ""),
    TARN_FIELD(Everything, count, ""),
    TARN_FIELD(Everything, score, ""),
    TARN_FIELD(Everything, ratio, "How much.", .min = 0.1, .max = 1),
    TARN_FIELD(Everything, precise, ""),
    TARN_FIELD(Everything, flat, ""),
    TARN_FIELD(Everything, place, ""),
    TARN_FIELD(Everything, wide, ""),
    TARN_FIELD(Everything, turn, ""),
    TARN_FIELD(Everything, tint, ""),
    TARN_FIELD(Everything, title, ""),
    TARN_ENUM_FIELD(Everything, mood, moods, ""),
    TARN_FLAGS_FIELD(Everything, sides, sides, ""),
    TARN_FIELD(Everything, target, ""),
    TARN_FIELD(Everything, picture, ""),
    TARN_STRUCT_FIELD(Everything, home, &stop_type, ""),
    TARN_STRUCT_FIELD(Everything, route, &stop_type, "", .list = true),
    TARN_LIST_FIELD(Everything, words, ""),
    {0},
};

static const TarnStruct everything_type = {
    .name = "Everything", .size = sizeof(Everything), .fields = everything_fields};

static void delete_value(void *value) {
    tarn_struct_delete(&everything_type, value);
}

static Everything *new_value(const Everything *source) {
    Everything *value = tarn_struct_new(&everything_type, source);
    test_defer(delete_value, value);
    return value;
}

static const char *written(const Everything *value, const void *base, const TarnJson *unknown) {
    TarnJsonWriter json = {0};
    tarn_json_begin_object(&json, NULL);
    tarn_struct_write(&(TarnValueWriter){.json = &json}, &everything_type, value, base, unknown);
    tarn_json_end_object(&json);
    const char *text = test_format("%s", json.text.data);
    tarn_buffer_free(&json.text);
    return text;
}

static Everything *read_leniently(const char *text) {
    TarnError error;
    Everything *value = new_value(NULL);
    assert_ok(tarn_struct_read(&(TarnValueReader){0}, &everything_type, value, test_json(text), &error));
    return value;
}

static TarnId hash_of(const Everything *value) {
    TarnHasher hasher = {0};
    tarn_struct_hash(&everything_type, value, &hasher);
    return tarn_hasher_finish(&hasher);
}

TEST(every_field_type_reads_copies_compares_hashes_and_writes_back) {
    const char *text =
        "{\"on\":true,\"lives\":-3,\"count\":4000000000,\"score\":9007199254740993,\"ratio\":0.1,\"precise\":0."
        "30000000000000004,"
        "\"flat\":[1,2],\"place\":[1,2,3.5],\"wide\":[1,2,3,4],\"turn\":[0,1,0,0],\"tint\":[1,0.5,0,1],\"title\":"
        "\"Caf\xc3\xa9\","
        "\"mood\":\"angry\",\"sides\":[\"left\",\"top\"],\"target\":\"5f0c1e9a7b3d4c28a1e6f09b2d7c8e34\","
        "\"picture\":{\"id\":\"9be2740c15a84fd3962c7e0b4a1d5f68\",\"path\":\"assets/a.glb\",\"part\":\"texture/b\"},"
        "\"home\":{\"name\":\"h\",\"wait\":1},\"route\":[{\"name\":\"r\",\"wait\":2}],\"words\":[\"x\",\"\"]}";
    Everything *value = read_leniently(text);
    Everything *copy = new_value(value);
    assert_string_equal(written(copy, NULL, NULL), text);
    assert_true(tarn_struct_equal(&everything_type, value, copy) && tarn_id_equal(hash_of(value), hash_of(copy)));
    assert_string_equal(written(copy, value, NULL), "{}");

    TARN_EACH_FIELD(field, &everything_type) {
        Everything *changed = new_value(value);
        tarn_field_assign(field, tarn_field_in(field, changed), tarn_field_default(&everything_type, field));
        assert_false(tarn_id_equal(hash_of(changed), hash_of(value)));
        const TarnJson *difference = test_json(written(changed, value, NULL));
        assert_true(difference->count == 1 && tarn_json_member(difference, field->name));
    }
}

TEST(fields_read_as_people_write_them) {
    Everything *value = read_leniently("{\"lives\": 3.0, \"mood\": \"Angry\", \"place\": {\"y\": 2}, \"tint\": "
                                       "\"#ff8000\", \"turn\": [0, 0.7, 0, 0.7],"
                                       "\"picture\": \"assets\\\\C#\\\\a.glb#mesh/b\", \"route\": [{}], \"ratio\": 7}");
    assert_true(value->lives == 3 && value->mood == MOOD_ANGRY && value->ratio == 1 && value->route.items[0].wait == 2);
    assert_vec3_near(value->place, 0, 2, 0, 0);
    assert_near(value->tint.g, 0.2158605, 1e-6);
    assert_near(value->turn.w, sqrt(0.5), 1e-6);
    assert_string_equal(value->picture.path, "assets/C#/a.glb");
    assert_string_equal(value->picture.part, "mesh/b");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "Everything.ratio must be at most 1"), 1);
}

TEST(a_wrong_value_is_an_error_that_names_the_field) {
    static const char *const cases[][2] = {
        {"{\"ratoi\": 1}", "Everything: there is no field \"ratoi\"; did you mean \"ratio\"?"},
        {"{\"ratio\": 2}", "Everything.ratio: must be at most 1, not 2"},
        {"{\"lives\": 1.5}", "Everything.lives: 1.5 is not a whole number"},
        {"{\"count\": -1}", "fits in uint32"},
        {"{\"place\": [1, 2]}", "Everything.place: expected 3 numbers, not 2"},
        {"{\"place\": {\"w\": 1}}", "has the parts xyz"},
        {"{\"place\": {\"\": 1}}", "has the parts xyz"},
        {"{\"place\": [1e39, 0, 0]}", "too large for a float"},
        {"{\"turn\": [0, 0, 0, 0]}", "not a rotation"},
        {"{\"mood\": \"angri\"}", "is not one of calm, angry; did you mean \"angry\"?"},
        {"{\"route\": [{}, {\"wait\": \"long\"}]}", "Everything.route[1].wait: expected a number, not a string"},
        {"{\"title\": \"a\\u0000b\"}", "cannot hold"},
        {"{\"target\": \"Door\"}", "is not an id"},
    };
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        TarnError error;
        assert_false(tarn_struct_read(&(TarnValueReader){.strict = true}, &everything_type, new_value(NULL),
                                      test_json(cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(unknown_fields_survive_at_any_depth) {
    const char *text = "{\"home\":{\"name\":\"\",\"wait\":0,\"floor\":1.50},\"route\":[{\"name\":\"\",\"wait\":2},{"
                       "\"name\":\"\",\"wait\":2,\"x\":[null]}],\"later\":{\"a\":1}}";
    TarnJsonWriter unknown = {0};
    assert_true(tarn_struct_write_unknown(&unknown, NULL, &everything_type, test_json(text)));
    assert_string_equal(written(read_leniently(text), new_value(NULL), test_json(unknown.text.data)), text);
    tarn_buffer_free(&unknown.text);
}

TEST(the_schema_gives_types_ranges_and_defaults) {
    TarnJsonWriter json = {0};
    tarn_struct_write_schema(&json, NULL, &everything_type);
    const TarnJson *properties = test_at(test_json(json.text.data), "properties");
    tarn_buffer_free(&json.text);
    assert_string_equal(
        test_json_text(test_at(properties, "ratio")),
        "{\"description\":\"How "
        "much.\",\"type\":\"number\",\"minimum\":0.1,\"maximum\":1,\"x-tarn-type\":\"float\",\"default\":0}");
    assert_string_equal(test_at(properties, "mood.enum.1")->string, "angry");
    assert_near(test_at(properties, "route.items.properties.wait.default")->number, 2, 0);
    assert_near(test_at(properties, "place.maxItems")->number, 3, 0);
}
