#include "support/test.h"

#include "core/hash.h"
#include "core/json_writer.h"

#include <string.h>

static const char *refusal(const char *text) {
    TarnJsonDocument document;
    TarnError error;
    assert_false(tarn_json_parse(&document, "f.json", text, strlen(text), &error));
    return test_format("%s", error.message);
}

TEST(json_errors_name_line_column_and_cause) {
    static const char *const cases[][2] = {
        {"{\n  \"a\": 1\n  \"b\": 2\n}", "f.json:3:3: expected ',' or '}'"},
        {"{\"\xc3\xa9\": tru}", "f.json:1:7: expected a value"},
        {"[1, 2", "f.json:1:6: the text ends too early"},
        {"[\"abc]\n", "f.json:1:2: this string has no closing quote"},
        {"[\"a\\d\"]", "f.json:1:4: this is not an escape"},
        {"[\"\\ud800\"]", "f.json:1:3: this escape is half"},
        {"[NaN]", "f.json:1:2: NaN and infinity"},
        {"[1e999]", "f.json:1:2: this number is too large"},
        {"[.5]", "f.json:1:2: this is not a number"},
        {"[,]", "f.json:1:2: expected a value"},
        {"{} {}", "f.json:1:4: more text follows"},
        {"7 7", "f.json:1:3: more text follows"},
        {"  \n", "there is nothing in it"},
        {"[\"\xff\"]", "f.json:1:3: this is not UTF-8"},
        {"{\n<<<<<<< HEAD\n", "f.json:2:1: this is a conflict marker"},
        {"{\"a\": 1,\n \"a\": 2}", "f.json:2:7: the key \"a\" is given twice"},
        {"[1 /* open", "f.json:1:4: this comment is never closed"},
    };
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        assert_contains(refusal(cases[i][0]), cases[i][1]);
    }
}

TEST(json_refuses_deep_nesting_without_recursing_into_it) {
    char *text = tarn_arena_allocate(test_arena(), 200001);
    memset(text, '[', 100000);
    memset(text + 100000, ']', 100000);
    assert_contains(refusal(text), "f.json:1:129: lists and objects nest more than 128 deep");
}

TEST(json_reads_files_as_people_save_them) {
    const TarnJson *clean = test_json("{\"a\": [1, 2], \"url\": \"x//y,]\"}");
    assert_true(tarn_json_equal(
        clean, test_json("\xef\xbb\xbf{\r\n\t\"url\": \"x//y,]\", // note\r\n/* \" */ \"a\": [1.0, 2,],\r\n}")));

    static const char utf16[] = "\xff\xfe[\0\"\0\xe9\0\x3d\xd8\x00\xde\"\0]\0";
    TarnJsonDocument document;
    TarnError error;
    assert_ok(tarn_json_parse(&document, "f", utf16, sizeof utf16 - 1, &error));
    assert_string_equal(document.root->items[0].string, "\xc3\xa9\xf0\x9f\x98\x80");
    tarn_json_free(&document);
}

TEST(json_scalars_can_be_the_root) {
    assert_near(test_json(" 1.5 ")->number, 1.5, 0);
    assert_int_equal(test_json("null")->kind, TARN_JSON_NULL);
    assert_true(test_json("true")->boolean);
    assert_string_equal(test_json("\"a\\n\"")->string, "a\n");
}

TEST(every_float_reads_back_exactly) {
    TarnRandom random = {1};
    float values[4000] = {7.038531e-26f, 1e-45f, 3.4028235e38f, 0.7f, 100000, 0.0001f};
    for (size_t i = 6; i < TARN_COUNT(values); i++) {
        uint32_t bits = (uint32_t)tarn_random_next(&random) & 0xff7fffff;
        memcpy(&values[i], &bits, sizeof bits);
    }
    TarnJsonWriter writer = {0};
    tarn_json_write_floats(&writer, NULL, values, TARN_COUNT(values));
    assert_contains(writer.text.data, ",0.7,100000,0.0001,");
    const TarnJson *read = test_json(writer.text.data);
    for (size_t i = 0; i < TARN_COUNT(values); i++) {
        assert_true(tarn_json_float(&read->items[i], 0) == values[i]);
    }
    tarn_buffer_free(&writer.text);
}

TEST(large_integers_keep_every_digit) {
    const TarnJson *numbers = test_json(
        "[9007199254740993, -9223372036854775808, 9223372036854775808, 1.50, 123456789012345678901234567890]");
    int64_t value = 0;
    assert_true(tarn_json_integer(&numbers->items[0], &value) && value == INT64_C(9007199254740993));
    assert_true(tarn_json_integer(&numbers->items[1], &value) && value == INT64_MIN);
    assert_false(tarn_json_integer(&numbers->items[2], &value));
    assert_false(tarn_json_integer(&numbers->items[3], &value));
    assert_contains(test_json_text(numbers), "1.50,123456789012345678901234567890]");
}

TEST(the_writer_escapes_text_and_mends_bad_utf8) {
    TarnJsonWriter writer = {.pretty = true};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_string(&writer, "a\"b", "\\\n\x01\xc3\xa9\xff!");
    TarnJsonMark mark = tarn_json_mark(&writer);
    tarn_json_begin_object(&writer, "empty");
    assert_false(tarn_json_end_object_or_drop(&writer, mark));
    tarn_json_write_floats(&writer, "v", (float[]){1, 2.5f}, 2);
    tarn_json_end_object(&writer);
    assert_string_equal(writer.text.data,
                        "{\n  \"a\\\"b\": \"\\\\\\n\\u0001\xc3\xa9\xef\xbf\xbd!\",\n  \"v\": [1, 2.5]\n}");
    tarn_buffer_free(&writer.text);
}

TEST(damaged_json_is_refused_with_a_place_or_read_whole) {
    static const char sample[] = "{\"a\": [1, -2.5e3, true, null], \"b\": {\"c\": \"d\\u00e9\"}} // end";
    TarnRandom random = {7};
    for (int round = 0; round < 3000; round++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof sample);
        text[tarn_random_below(&random, sizeof sample - 1)] =
            "{}[]\",:\\/*0-e. x\0\xc3"[tarn_random_below(&random, 18)];
        TarnJsonDocument document;
        TarnError error;
        if (tarn_json_parse(&document, "f", text,
                            round % 2 ? sizeof sample - 1 : tarn_random_below(&random, sizeof sample), &error)) {
            assert_true(tarn_json_equal(document.root, test_json(test_json_text(document.root))));
            tarn_json_free(&document);
        } else {
            assert_contains(error.message, "f:1:");
        }
    }
}
