// Every model of the outside test data, against the values that were computed from the glTF specification.
#include "core/platform.h"
#include "import/importer.h"
#include "support/test.h"

#include <string.h>

static void free_import(void *import) {
    tarn_import_free(import);
}

// What asset.info says of the file.
static const TarnJson *describe(const char *file) {
    TarnError error = {0};
    TarnBuffer source = {0};
    assert_ok(tarn_file_read(file, TARN_IMPORT_MAX_FILE_SIZE, &source, &error));
    const TarnImporter *importer = tarn_importer_for(file);
    TarnImport *import = TARN_ARENA_NEW(test_arena(), TarnImport, 1);
    *import = (TarnImport){.name = file, .file = file, .bytes = source.data, .size = source.size};
    test_defer(free_import, import);
    bool cooked = tarn_import_cook(importer, import, &error);
    tarn_buffer_free(&source);
    assert_ok(cooked);
    for (uint32_t index = 0; index < import->notices.count; index++) {
        const char *notice = import->notices.items[index];
        assert_contains(notice, strstr(notice, "KHR_animation_pointer") ? "animates a node" : "picks another");
    }
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    assert_ok(importer->write_info(import->cooked.data, import->cooked.size, &writer, &error));
    tarn_json_end_object(&writer);
    const TarnJson *info = test_json(writer.text.data);
    tarn_buffer_free(&writer.text);
    tarn_buffer_free(&import->cooked);
    return info;
}

static double number_at(const TarnJson *value, const char *path) {
    return tarn_json_number(test_at(value, path), NAN);
}

static void compare(const char *file, const char *what, double actual, double expected, double tolerance) {
    if (!(fabs(actual - expected) <= tolerance)) {
        fail_msg("%s: %s is %g, and should be %g", file, what, actual, expected);
    }
}

static void compare_box(const char *file, const TarnJson *actual, const TarnJson *expected) {
    double squared_diagonal = 0;
    for (int axis = 0; axis < 3; axis++) {
        double side =
            number_at(expected, test_format("max.%d", axis)) - number_at(expected, test_format("min.%d", axis));
        squared_diagonal += side * side;
    }
    for (int corner = 0; corner < 6; corner++) {
        const char *path = test_format("%s.%d", corner < 3 ? "min" : "max", corner % 3);
        compare(file, path, number_at(actual, path), number_at(expected, path), 1e-3 * sqrt(squared_diagonal));
    }
}

static void compare_animations(const char *file, const TarnJson *actual, const TarnJson *expected) {
    compare(file, "the number of animations", tarn_json_count(actual), tarn_json_count(expected), 0);
    for (uint32_t index = 0; index < tarn_json_count(expected); index++) {
        const TarnJson *clip = tarn_json_at(actual, index);
        const TarnJson *wanted = tarn_json_at(expected, index);
        const char *name = tarn_json_string(tarn_json_member(wanted, "name"), NULL);
        if (name) {
            assert_string_equal(test_at(clip, "name")->string, name);
        }
        compare(file, "duration", number_at(clip, "duration"), number_at(wanted, "duration"), 1e-5);
        compare(file, "start", number_at(clip, "start"), number_at(wanted, "start"), 1e-5);
    }
}

static uint32_t compare_folder(const char *folder) {
    static const char *const counts[] = {"triangles", "joints", "nodes", "cameras", "lights"};
    const TarnJson *all = test_json(test_read(test_corpus_path(test_format("%s/expected.json", folder))));
    TARN_JSON_EACH(expected, all) {
        const TarnJson *info = describe(test_corpus_path(test_format("%s/%s", folder, expected->key)));
        for (size_t index = 0; index < TARN_COUNT(counts); index++) {
            compare(expected->key, counts[index], number_at(info, counts[index]), number_at(expected, counts[index]),
                    0);
        }
        if (tarn_json_is(test_at(expected, "aabb"), TARN_JSON_OBJECT)) {
            compare_box(expected->key, test_at(info, "bounds"), test_at(expected, "aabb"));
        }
        compare_animations(expected->key, test_at(info, "animations"), test_at(expected, "animations"));
    }
    return tarn_json_count(all);
}

TEST(every_kit_model_matches_its_expected_values) {
    assert_int_equal(compare_folder("kits"), 33);
}

TEST(every_gltf_sample_matches_its_expected_values) {
    assert_int_equal(compare_folder("gltf"), 68);
}

// The expected values give no box for these, but their plain twins have one.
TEST(compressed_samples_fill_the_same_box_as_their_plain_twins) {
    static const char *const twins[][2] = {
        {"Box/glTF-Draco/Box.gltf", "Box/glTF/Box.gltf"},
        {"BoxMeshopt/BoxMeshopt.glb", "Box/glTF/Box.gltf"},
        {"BoxMeshopt/BoxMeshopt.gltf", "Box/glTF/Box.gltf"},
        {"MeshoptCubeTest/glTF-Meshopt/MeshoptCubeTest.gltf", "MeshoptCubeTest/glTF/MeshoptCubeTest.gltf"},
        {"MorphPrimitivesTest/glTF-Draco/MorphPrimitivesTest.glb", "MorphPrimitivesTest/glTF/MorphPrimitivesTest.gltf"},
    };
    const TarnJson *all = test_json(test_read(test_corpus_path("gltf/expected.json")));
    for (size_t index = 0; index < TARN_COUNT(twins); index++) {
        const TarnJson *info = describe(test_corpus_path(test_format("gltf/%s", twins[index][0])));
        compare_box(twins[index][0], test_at(info, "bounds"), test_at(tarn_json_member(all, twins[index][1]), "aabb"));
    }
}

TEST(the_hdr_sky_keeps_its_range_as_half_floats) {
    const TarnJson *info = describe(test_corpus_path("kits/hdri/spiaggia_di_mondello_1k.hdr"));
    assert_string_equal(test_at(info, "format")->string, "rgba16f");
    assert_near(number_at(info, "width"), 1024, 0);
    assert_near(number_at(info, "mipmaps"), 11, 0);
}

TEST(a_real_normal_map_is_told_from_a_picture) {
    const char *folder = "gltf/NormalTangentTest/glTF";
    const TarnJson *normals = describe(test_corpus_path(test_format("%s/NormalTangentTest_Normal.png", folder)));
    const TarnJson *colors = describe(test_corpus_path(test_format("%s/NormalTangentTest_BaseColor.png", folder)));
    assert_string_equal(test_at(normals, "color_space")->string, "linear");
    assert_string_equal(test_at(colors, "color_space")->string, "srgb");
}
