#include "shell/shell_local.h"
#include "support/editor/ui.h"

#include <SDL3/SDL.h>

// Keeps the only worker busy until the display has been shown.
typedef struct Blocker {
    TarnJob job;
    SDL_Semaphore *shown;
    TarnAssetProgress first;
} Blocker;

static void block(TarnJob *job) {
    // The limit only guards against a hang.
    SDL_WaitSemaphoreTimeout(((Blocker *)job)->shown, 30000);
}

static void show(TarnAssetProgress progress, void *context) {
    Blocker *blocker = context;
    blocker->first = blocker->first.path ? blocker->first : progress;
    SDL_SignalSemaphore(blocker->shown);
}

static TarnAssetProgress progress_during(TarnEditor *editor, const char *method, const char *key, const char *value) {
    Blocker blocker = {.job.run = block, .shown = SDL_CreateSemaphore(0)};
    tarn_jobs_set_thread_count(1);
    tarn_job_start(&blocker.job);
    tarn_shell(editor)->wait_display = (TarnWaitDisplay){show, &blocker};
    bool sent = tarn_shell_send_text(tarn_shell(editor), method, key, value);
    tarn_shell(editor)->wait_display = (TarnWaitDisplay){0};
    tarn_job_wait(&blocker.job);
    SDL_DestroySemaphore(blocker.shown);
    tarn_assets_finish(tarn_editor_assets(editor));
    tarn_jobs_set_thread_count(0);
    assert_true(sent);
    assert_non_null(blocker.first.path);
    return blocker.first;
}

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

TEST(opening_a_scene_and_importing_show_their_progress_while_workers_cook) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/assets/hut.obj", TRIANGLE);
    test_write("project/assets/tree.obj", TRIANGLE);
    test_write("project/scenes/village.scene.json",
               "{\"entities\": [{\"name\": \"Hut\", \"prefab\": \"assets/hut.obj\"},"
               "{\"name\": \"Tree\", \"prefab\": \"assets/tree.obj\"}]}");
    test_do(editor, "asset.refresh", "{}");
    TarnAssetProgress opening = progress_during(editor, "scene.open", "path", "scenes/village.scene.json");
    assert_string_equal(opening.path, "assets/hut.obj");
    assert_int_equal(opening.done, 0);
    assert_int_equal(opening.total, 2);
    TarnAssetProgress importing = progress_during(editor, "asset.import", "source", test_write("well.obj", TRIANGLE));
    assert_string_equal(importing.path, "assets/well.obj");
}
