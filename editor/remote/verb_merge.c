// The verbs for version control.
#include "core/platform.h"
#include "ecs/value_json.h"
#include "project/formats.h"
#include "project/merge/merge.h"
#include "project/project.h"
#include "remote/verb.h"

#include <SDL3/SDL_process.h>
#include <stdio.h>

// Git gives an empty file for a side on which the file does not exist.
static bool read_side(TarnJsonDocument *document, const char *path, const char *name, bool may_be_empty,
                      TarnError *error) {
    TarnBuffer text = {0};
    if (!tarn_file_read(path, TARN_JSON_MAX_SIZE, &text, error)) {
        return false;
    }
    if (may_be_empty && text.size == 0) {
        tarn_buffer_free(&text);
        return true;
    }
    return tarn_json_parse_buffer(document, name, &text, error);
}

static TarnExitStatus merge_files(TarnInvocation *invocation) {
    static const char *const side_names[] = {"base", "ours", "theirs"};
    const char *name = invocation->operands[3];
    int64_t version = tarn_project_file_version(name ? name : invocation->operands[1]);
    TarnJsonDocument sides[3] = {0};
    bool merged = true;
    for (int i = 0; i < 3 && merged; i++) {
        const char *shown =
            name ? tarn_arena_format(&invocation->arena, "%s (%s)", name, side_names[i]) : invocation->operands[i];
        merged = read_side(&sides[i], invocation->operands[i], shown, i == 0, &invocation->error) &&
                 (!sides[i].root || version == INT64_MAX ||
                  tarn_document_check_version(&sides[i], version, &invocation->error));
    }
    TarnMerge result = {0};
    merged = merged && tarn_merge(&sides[0], &sides[1], &sides[2], &result, &invocation->error) &&
             tarn_file_save(invocation->operands[1], result.text.data, result.text.size, &invocation->error);
    fputs(tarn_buffer_text(&result.report), stderr);
    if (merged && result.conflict_count > 0) {
        merged = tarn_fail(&invocation->error, "%s has %u %s; open it in the editor to choose ours or theirs",
                           name ? name : invocation->operands[1], result.conflict_count,
                           result.conflict_count == 1 ? "conflict" : "conflicts");
    }
    tarn_buffer_free(&result.text);
    tarn_buffer_free(&result.report);
    for (int i = 0; i < 3; i++) {
        tarn_json_free(&sides[i]);
    }
    return merged ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}

TARN_VERB(
    merge_files, .name = "merge",
    .summary = "Merges scenes, prefabs and other JSON files by entity and field, as a git merge driver.",
    .details = "A conflict gives exit status 1, and leaves a file that opens, with the conflict listed in the editor.",
    .operands = {{"BASE", "The common ancestor.", false},
                 {"OURS", "Our version, which the result replaces.", false},
                 {"THEIRS", "Their version.", false},
                 {"NAME", "What messages call the file.", true}});

static TarnExitStatus diff_files(TarnInvocation *invocation) {
    TarnJsonDocument sides[2] = {0};
    TarnBuffer lines = {0};
    bool compared = read_side(&sides[0], invocation->operands[0], invocation->operands[0], true, &invocation->error) &&
                    read_side(&sides[1], invocation->operands[1], invocation->operands[1], true, &invocation->error) &&
                    tarn_diff(&sides[0], &sides[1], &lines, &invocation->error);
    if (compared) {
        tarn_print("%s", lines.size > 0 ? lines.data : "No changes.\n");
    }
    tarn_buffer_free(&lines);
    tarn_json_free(&sides[0]);
    tarn_json_free(&sides[1]);
    return compared ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}

TARN_VERB(diff_files, .name = "diff",
          .summary = "Lists the changes between two scenes, prefabs or other JSON files in words.",
          .operands = {{"A", "The earlier one.", false}, {"B", "The later one.", false}});

static bool set_git_option(const char *directory, const char *key, const char *value, TarnError *error) {
    SDL_Process *git =
        SDL_CreateProcess((const char *const[]){"git", "-C", directory, "config", "--local", key, value, NULL}, false);
    if (!git) {
        return tarn_fail(error, "cannot run git: %s", SDL_GetError());
    }
    int status = 1;
    SDL_WaitProcess(git, true, &status);
    SDL_DestroyProcess(git);
    return status == 0 ||
           tarn_fail(error, "git could not change the settings of %s; is it in a git repository?", directory);
}

// Git hands the driver's line to a shell, after putting file names in for % and a letter.
static TarnExitStatus set_up_git(TarnInvocation *invocation) {
    const char *directory = tarn_project_locate(
        &invocation->arena, invocation->operands[0] ? invocation->operands[0] : ".", &invocation->error);
    TarnBuffer driver = {0};
    tarn_buffer_append_text(&driver, "'");
    for (const char *letter = tarn_program_path(); *letter; letter++) {
        tarn_buffer_append_text(&driver, *letter == '\'' ? "'\\''" : *letter == '%' ? "%%" : (char[]){*letter, '\0'});
    }
    tarn_buffer_append_text(&driver, "' merge -- %O %A %B %P");
    bool set = directory &&
               set_git_option(directory, "merge.tarn.name", "Tarn's merge by entity and field", &invocation->error) &&
               set_git_option(directory, "merge.tarn.driver", driver.data, &invocation->error);
    if (set) {
        tarn_print("Git now merges this project's scenes with %s.\n", tarn_program_path());
    }
    tarn_buffer_free(&driver);
    return set ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}

TARN_VERB(set_up_git, .name = "git-setup",
          .summary = "Makes git merge a project's scenes with tarn merge. Run it once in each clone.",
          .operands = {{"PROJECT", "The project's folder; the default is the working folder.", true}});
