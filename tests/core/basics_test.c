#include "support/test.h"

#include "core/hash.h"
#include "core/jobs.h"
#include "core/log.h"
#include "core/path.h"
#include "core/platform.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(ids_read_back_from_text_in_any_spelling) {
    TarnId id = tarn_id_random();
    TarnId parsed;
    assert_true(tarn_id_parse(tarn_id_text(id).text, &parsed) && tarn_id_equal(id, parsed));
    assert_false(tarn_id_equal(id, tarn_id_random()));
    assert_true(tarn_id_parse("5F0C1E9A-7B3D-4C28-A1E6-F09B2D7C8E34", &parsed));
    assert_string_equal(tarn_id_text(parsed).text, "5f0c1e9a7b3d4c28a1e6f09b2d7c8e34");
    assert_false(tarn_id_parse("5f0c", &parsed));
    assert_false(tarn_id_parse("5f0c1e9a7b3d4c28a1e6f09b2d7c8e340", &parsed));
}

TEST(a_map_agrees_with_a_plain_array) {
    TarnRandom random = {3};
    TarnMap map = {0};
    uint64_t model[500] = {0};
    for (uint64_t round = 1; round < 20000; round++) {
        uint32_t key = tarn_random_below(&random, TARN_COUNT(model));
        const uint64_t *found = tarn_map_find(&map, tarn_number_key(key));
        assert_int_equal(found ? *found : 0, model[key]);
        bool removes = tarn_random_below(&random, 2);
        if (removes) {
            assert_int_equal(tarn_map_remove(&map, tarn_number_key(key)), model[key] != 0);
        } else {
            assert_int_equal(tarn_map_put(&map, tarn_number_key(key), round), model[key] == 0);
        }
        model[key] = removes ? 0 : round;
    }
    tarn_map_free(&map);
}

TEST(an_arena_that_is_reset_stops_allocating) {
    TarnArena arena = {0};
    uint64_t before = 0;
    for (int frame = 0; frame < 10; frame++) {
        before = tarn_allocation_count();
        for (int i = 0; i < 1000; i++) {
            char *bytes = tarn_arena_allocate(&arena, 100);
            assert_true(bytes[99] == 0 && (uintptr_t)bytes % 16 == 0);
            memset(bytes, 1, 100);
        }
        tarn_arena_reset(&arena);
    }
    assert_int_equal(tarn_allocation_count(), before);
    tarn_arena_free(&arena);
}

TEST(paths_normalize_and_cannot_leave_their_root) {
    TarnArena *arena = test_arena();
    assert_string_equal(tarn_path_normalize(arena, "/a/./b//../c/"), "/a/c");
    assert_string_equal(tarn_path_normalize(arena, "../a/../../b"), "../../b");
    assert_string_equal(tarn_path_normalize(arena, "/../a/.."), "/");
    assert_string_equal(tarn_path_normalize(arena, "a/.."), ".");
    assert_string_equal(tarn_path_stem(arena, "x/door.prefab.json"), "door");
    assert_string_equal(tarn_path_stem(arena, "x/rock.v2.glb"), "rock.v2");
    assert_string_equal(tarn_path_inside(arena, "/p", "assets\\a.png"), "assets/a.png");
    assert_string_equal(tarn_path_inside(arena, "/p", "/p/x/../a.png"), "a.png");
    assert_null(tarn_path_inside(arena, "/p", "a/../../q"));
    assert_null(tarn_path_inside(arena, "/p", "/project/a"));
}

TEST(a_mistyped_name_gets_the_nearest_one) {
    static const char *const names[] = {"Spin",      "Transform",     "PointLight",
                                        "RigidBody", "entity.create", "entity.delete"};
    static const char *const cases[][2] = {
        {"Tranfsorm", "Transform"}, {"rigid", "RigidBody"}, {"entity.creat", "entity.create"}};
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        TarnSuggestion suggestion = {.typed = cases[i][0]};
        for (size_t j = 0; j < TARN_COUNT(names); j++) {
            tarn_suggestion_offer(&suggestion, names[j]);
        }
        assert_string_equal(suggestion.best, cases[i][1]);
    }
}

TEST(saving_keeps_permissions_and_links) {
    const char *target = test_write("real/file", "old");
    assert_int_equal(chmod(target, 0640), 0);
    assert_int_equal(symlink(target, test_path("link")), 0);
    TarnError error;
    assert_ok(tarn_file_save(test_path("link"), "new", 3, &error));
    assert_string_equal(test_read(target), "new");
    struct stat status;
    assert_true(stat(target, &status) == 0 && (status.st_mode & 0777) == 0640);

    TarnBuffer text = {0};
    assert_false(tarn_file_read(target, 2, &text, &error));
    assert_contains(error.message, "larger than the limit");
    assert_false(tarn_file_save(test_path("real/file/below"), "", 0, &error));
    assert_contains(error.message, "real/file");
}

static void count_inner(uint32_t begin, uint32_t end, void *context) {
    atomic_fetch_add((atomic_uint *)context, end - begin);
}

static void count_outer(uint32_t begin, uint32_t end, void *context) {
    for (uint32_t i = begin; i < end; i++) {
        tarn_jobs_parallel_for(100, 7, count_inner, context);
    }
}

typedef struct Doubling {
    TarnJob job;
    int value;
} Doubling;

static void double_value(TarnJob *job) {
    ((Doubling *)job)->value *= 2;
}

TEST(jobs_cover_all_their_work_at_any_thread_count) {
    for (uint32_t threads = 1; threads <= 4; threads++) {
        tarn_jobs_set_thread_count(threads);
        Doubling jobs[50];
        for (int i = 0; i < 50; i++) {
            jobs[i] = (Doubling){.job.run = double_value, .value = i};
            tarn_job_start(&jobs[i].job);
        }
        atomic_uint total = 0;
        tarn_jobs_parallel_for(103, 4, count_outer, &total);
        assert_int_equal(total, 10300);
        for (int i = 49; i >= 0; i--) {
            tarn_job_wait(&jobs[i].job);
            assert_true(tarn_job_is_done(&jobs[i].job) && jobs[i].value == 2 * i);
        }
    }
    tarn_jobs_set_thread_count(0);
}

TEST(the_log_keeps_its_newest_entries) {
    for (int i = 0; i < TARN_LOG_CAPACITY + 5; i++) {
        tarn_log(TARN_LOG_DEBUG, "entry %d.", i);
    }
    assert_int_equal(test_log_count(TARN_LOG_DEBUG, "entry"), TARN_LOG_CAPACITY);
    assert_int_equal(test_log_count(TARN_LOG_DEBUG, "entry 4."), 0);
    assert_int_equal(test_log_count(TARN_LOG_DEBUG, "entry 5."), 1);
}
