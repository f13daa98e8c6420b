#include "fixture.h"

#include "core/jobs.h"

#define KINDS 4
#define COPIES 6

typedef struct Batch {
    const char *names[KINDS];
    Bytes sources[KINDS];
    TarnId results[KINDS * COPIES];
} Batch;

static void cook_range(uint32_t begin, uint32_t end, void *context) {
    Batch *batch = context;
    for (uint32_t index = begin; index < end; index++) {
        const char *name = batch->names[index % KINDS];
        Bytes source = batch->sources[index % KINDS];
        TarnImport import = {.name = name, .file = name, .bytes = source.data, .size = source.size};
        if (tarn_import_cook(tarn_importer_for(name), &import, NULL)) {
            batch->results[index] = tarn_hash_bytes(import.cooked.data, import.cooked.size);
        }
        tarn_import_free(&import);
    }
}

TEST(imports_on_several_threads_at_once_give_the_same_bytes) {
    Batch batch = {.names = {test_path("a.glb"), test_path("b.glb"), test_path("c.fbx"), test_path("d.jpg")},
                   .sources = {rich_glb(), draco_glb(), text_fbx(), jpeg_file()}};
    tarn_jobs_set_thread_count(4);
    tarn_jobs_parallel_for(KINDS * COPIES, 1, cook_range, &batch);
    tarn_jobs_set_thread_count(0);
    for (uint32_t index = 0; index < KINDS * COPIES; index++) {
        assert_false(tarn_id_is_null(batch.results[index]));
        assert_true(tarn_id_equal(batch.results[index], batch.results[index % KINDS]));
    }
}
