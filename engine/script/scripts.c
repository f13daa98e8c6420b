// Keeps the program's component types in step with the texts of its scripts.
#include "core/log.h"
#include "core/path.h"
#include "scene/component_reload.h"
#include "script/machine.h"

#include <stdlib.h>
#include <string.h>

typedef struct Problems {
    TARN_ARRAY(TarnScriptProblem) list;
    TarnMap seen;
    TarnArena arena;
} Problems;

typedef TARN_ARRAY(TarnScript) Scripts;

static Scripts scripts;
static Problems problems;
static uint64_t revision;
static TarnId offered_content;
// Types that are registered no more. A panel may still hold a value of one, so they stay until the project closes.
static Scripts retired;

typedef struct Update {
    Scripts scripts;
    Problems problems;
    bool *has_loaded;
    const char *renamed_from;
    const char *renamed_to;
} Update;

uint64_t tarn_scripts_revision(void) {
    return revision;
}

uint32_t tarn_script_count(void) {
    return scripts.count;
}

const TarnScript *tarn_script_at(uint32_t position) {
    return position < scripts.count ? &scripts.items[position] : NULL;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const TarnScript *)a)->source.path, ((const TarnScript *)b)->source.path);
}

static TarnScript *find_path(const Scripts *list, const char *path) {
    TarnScript key = {.source.path = path};
    return path && list->count > 0 ? bsearch(&key, list->items, list->count, sizeof key, compare_paths) : NULL;
}

const TarnScript *tarn_script_by_path(const char *path) {
    return find_path(&scripts, path);
}

static TarnScript *find_name(const Scripts *list, const char *name) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].component && strcmp(list->items[i].component->type.name, name) == 0) {
            return &list->items[i];
        }
    }
    return NULL;
}

const TarnScript *tarn_script_by_name(const char *name) {
    return find_name(&scripts, name);
}

const TarnScriptProblem *tarn_script_problems(uint32_t *count) {
    *count = problems.list.count;
    return problems.list.items;
}

bool tarn_script_check_name(const char *name, TarnError *error) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    return (length > 0 && !name[length] && length <= TARN_SCRIPT_MAX_NAME && !strchr("0123456789", name[0])) ||
           tarn_fail(error,
                     "a script's name is also its component's, so \"%.100s\" must be up to %d letters, digits and _, "
                     "and start with no digit",
                     name, TARN_SCRIPT_MAX_NAME);
}

static void set_text(TarnScript *script, const TarnScriptSource *source) {
    script->source.text = tarn_arena_copy(script->memory, source->text, source->size);
    script->source.size = source->size;
    script->content = tarn_hash_bytes(source->text, source->size);
}

static TarnScript copy_source(const TarnScriptSource *source) {
    TarnScript script = {.source = *source, .memory = TARN_NEW(TarnArena)};
    const char *path = script.source.path = tarn_arena_text(script.memory, source->path);
    set_text(&script, source);
    path += tarn_text_starts_with(path, TARN_SCRIPT_FOLDER "/") ? sizeof TARN_SCRIPT_FOLDER : 0;
    char *module = tarn_arena_copy(script.memory, path, strlen(path) - strlen(tarn_path_extension(path)));
    for (char *slash = strchr(module, '/'); slash; slash = strchr(slash, '/')) {
        *slash = '.';
    }
    script.module = module;
    return script;
}

static void free_scripts(Scripts *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        tarn_script_free_type(&list->items[i]);
        tarn_arena_free(list->items[i].memory);
        tarn_free(list->items[i].memory);
    }
    tarn_array_free(list);
}

static void add_problem(Update *update, TarnScriptProblem problem) {
    Problems *found = &update->problems;
    if (tarn_map_put(&found->seen, tarn_hash_text(problem.message), 0)) {
        problem.path = tarn_arena_text(&found->arena, problem.path);
        problem.message = tarn_arena_text(&found->arena, problem.message);
        tarn_array_push(&found->list, problem);
    }
}

static void add_file_problem(Update *update, TarnSeverity severity, const TarnScript *script, const char *cause) {
    const char *path = script->source.path;
    add_problem(update, (TarnScriptProblem){severity, path, 1,
                                            tarn_arena_format(&update->problems.arena, "%s:1: %s", path, cause)});
}

// Returns whether a script went back to its last good text, after which the others deserve another try.
static bool define_all(Update *update, bool may_go_back) {
    TarnScriptMachine machine = {
        .scripts = update->scripts.items, .script_count = update->scripts.count, .is_quiet = true};
    TarnError error;
    bool went_back = false;
    bool has_started = tarn_script_machine_start(&machine, &error);
    for (uint32_t i = 0; i < update->scripts.count; i++) {
        TarnScript *script = &update->scripts.items[i];
        TarnError warning = {{0}};
        tarn_script_free_type(script);
        update->has_loaded[i] = has_started && tarn_script_define(&machine, script, &warning);
        if (warning.message[0]) {
            add_file_problem(update, TARN_LOG_WARNING, script, warning.message);
        }
        if (!has_started) {
            add_file_problem(update, TARN_LOG_ERROR, script, error.message);
        } else if (!update->has_loaded[i]) {
            const TarnScriptFailure *failure = &machine.failure;
            add_problem(update,
                        (TarnScriptProblem){TARN_LOG_ERROR, failure->path, failure->line, failure->message.data});
        }
    }
    tarn_script_machine_free(&machine);
    for (uint32_t i = 0; may_go_back && i < update->scripts.count; i++) {
        TarnScript *script = &update->scripts.items[i];
        const TarnScript *old = find_path(&scripts, script->source.path);
        if (!update->has_loaded[i] && old && old->has_loaded && !tarn_id_equal(old->content, script->content)) {
            set_text(script, &old->source);
            went_back = true;
        }
    }
    return went_back;
}

static void refuse_taken_names(Update *update) {
    for (uint32_t i = 0; i < update->scripts.count; i++) {
        TarnScript *script = &update->scripts.items[i];
        const char *name = script->component ? script->component->type.name : NULL;
        const TarnScript *first = name ? find_name(&update->scripts, name) : script;
        const TarnScript *old = name ? find_name(&scripts, name) : NULL;
        const TarnComponent *holder = tarn_component_find(name);
        TarnError error;
        if (first != script) {
            tarn_fail(&error, "%s defines %s already; rename one of the two", first->source.path, name);
        } else if (holder && !(old && old->component == holder)) {
            tarn_fail(&error, "there is already a %scomponent named %s; rename the script",
                      holder->flags & TARN_COMPONENT_BUILT_IN ? "built-in " : "", name);
        } else {
            continue;
        }
        add_file_problem(update, TARN_LOG_ERROR, script, error.message);
        tarn_script_free_type(script);
    }
}

static void hand_over_type(TarnScript *from, TarnScript *to) {
    tarn_script_free_type(to);
    to->role = from->role;
    to->component = from->component;
    to->type_memory = from->type_memory;
    from->role = TARN_SCRIPT_MODULE;
    from->component = NULL;
    from->type_memory = NULL;
}

// Afterwards the old scripts have only the types that go.
static void keep_unchanged_types(Update *update) {
    for (uint32_t i = 0; i < update->scripts.count; i++) {
        TarnScript *script = &update->scripts.items[i];
        TarnScript *old = script->component ? find_name(&scripts, script->component->type.name) : NULL;
        if (old && old->role == script->role &&
            tarn_struct_same_table(&old->component->type, &script->component->type)) {
            hand_over_type(old, script);
        }
        // One that fails through another's change keeps its fields.
        old = find_path(&scripts, script->source.path);
        if (!update->has_loaded[i] && old && old->component &&
            !find_name(&update->scripts, old->component->type.name)) {
            hand_over_type(old, script);
        }
        script->has_loaded = update->has_loaded[i] || (old && old->has_loaded);
    }
}

static void swap_types(const Update *update) {
    TARN_ARRAY(TarnComponentSwap) swaps = {0};
    bool *is_replaced = TARN_NEW_ARRAY(bool, scripts.count + 1);
    for (uint32_t i = 0; i < update->scripts.count; i++) {
        const TarnScript *script = &update->scripts.items[i];
        if (script->role != TARN_SCRIPT_COMPONENT || script->component->index != 0) {
            continue;
        }
        const TarnScript *old = find_name(&scripts, script->component->type.name);
        if (!old && tarn_text_equal(script->source.path, update->renamed_to)) {
            old = find_path(&scripts, update->renamed_from);
        }
        old = old && old->role == TARN_SCRIPT_COMPONENT && !is_replaced[old - scripts.items] ? old : NULL;
        is_replaced[old ? old - scripts.items : scripts.count] = true;
        tarn_array_push(&swaps, (TarnComponentSwap){old ? old->component : NULL, script->component});
    }
    for (uint32_t i = 0; i < scripts.count; i++) {
        if (scripts.items[i].role == TARN_SCRIPT_COMPONENT && !is_replaced[i]) {
            tarn_array_push(&swaps, (TarnComponentSwap){scripts.items[i].component, NULL});
        }
    }
    TarnError error;
    if (!tarn_components_reload(swaps.items, swaps.count, &error)) {
        tarn_panic("%s", error.message);
    }
    tarn_free(is_replaced);
    tarn_array_free(&swaps);
}

static void retire_types(void) {
    for (uint32_t i = 0; i < scripts.count; i++) {
        if (scripts.items[i].component) {
            tarn_array_push(&retired, (TarnScript){.memory = TARN_NEW(TarnArena)});
            hand_over_type(&scripts.items[i], &retired.items[retired.count - 1]);
        }
    }
}

static TarnId content_of(const Scripts *list) {
    TarnId content = {0};
    for (uint32_t i = 0; i < list->count; i++) {
        const TarnScript *script = &list->items[i];
        content = tarn_hash_pair(content, tarn_hash_pair(tarn_hash_text(script->source.path), script->content));
    }
    return content;
}

static void take_problems(Problems *found) {
    for (uint32_t i = 0; i < found->list.count; i++) {
        const TarnScriptProblem *problem = &found->list.items[i];
        if (!tarn_map_find(&problems.seen, tarn_hash_text(problem->message))) {
            tarn_log_about(problem->severity,
                           (TarnLogSubject){.file = tarn_text_intern(problem->path), .line = problem->line}, "%s",
                           problem->message);
        }
    }
    tarn_array_free(&problems.list);
    tarn_map_free(&problems.seen);
    tarn_arena_free(&problems.arena);
    problems = *found;
}

void tarn_scripts_set(const TarnScriptSource *sources, uint32_t count, const char *renamed_from,
                      const char *renamed_to) {
    Update update = {.renamed_from = renamed_from, .renamed_to = renamed_to};
    for (uint32_t i = 0; i < count; i++) {
        tarn_array_push(&update.scripts, copy_source(&sources[i]));
    }
    if (count > 0) {
        qsort(update.scripts.items, count, sizeof(TarnScript), compare_paths);
    }
    if (tarn_id_equal(content_of(&update.scripts), offered_content)) {
        free_scripts(&update.scripts);
        return;
    }
    offered_content = content_of(&update.scripts);
    update.has_loaded = TARN_NEW_ARRAY(bool, count + 1);
    if (count > 0 && define_all(&update, true)) {
        define_all(&update, false);
    }
    refuse_taken_names(&update);
    if (tarn_id_equal(content_of(&update.scripts), content_of(&scripts))) {
        free_scripts(&update.scripts);
    } else {
        keep_unchanged_types(&update);
        tarn_script_worlds_detach();
        swap_types(&update);
        retire_types();
        free_scripts(&scripts);
        scripts = update.scripts;
        revision++;
    }
    take_problems(&update.problems);
    tarn_free(update.has_loaded);
}

void tarn_scripts_clear(void) {
    tarn_scripts_set(NULL, 0, NULL, NULL);
    free_scripts(&retired);
}
