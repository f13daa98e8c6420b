#include "shell/file_dialog.h"

#include "core/path.h"
#include "core/platform.h"
#include "project/project.h"
#include "shell/dialog.h"
#include "shell/system_dialog.h"

#include <string.h>

#define DIALOG_WIDTH 680
#define LIST_HEIGHT 340
// What the dialog needs above and below its list.
#define CHROME_HEIGHT 220
#define NO_ROW UINT32_MAX

typedef struct Entry {
    const char *name;
    bool is_folder;
    bool selected;
} Entry;

struct TarnFileDialog {
    TarnArena arena;
    TarnFileDialogOptions options;
    const char *project;
    TarnSystemDialog *system;
    bool open;
    TARN_ARRAY(const char *) chosen;

    const char *folder;
    TarnArena listing;
    TARN_ARRAY(Entry) entries;
    uint32_t cursor;
    uint32_t visits; // folders entered
    uint32_t shown_visit;
    TarnBuffer name;
    TarnBuffer problem;
    const char *replacing; // the existing file that one more Save replaces
    bool naming_folder;
    TarnBuffer new_folder;
};

static void set_text(TarnBuffer *buffer, const char *text) {
    tarn_buffer_resize(buffer, 0);
    tarn_buffer_append_text(buffer, text);
}

static bool has_ending(const TarnFileDialog *dialog, const char *name) {
    size_t length = strlen(name);
    for (const char *ending = dialog->options.endings; ending;) {
        size_t size = strcspn(ending, ";");
        if (length > size && name[length - size - 1] == '.' &&
            SDL_strncasecmp(name + length - size, ending, size) == 0) {
            return true;
        }
        ending = ending[size] ? ending + size + 1 : NULL;
    }
    return !dialog->options.endings;
}

// "level", "level.json" and "level.scene" all mean "level.scene.json".
static const char *with_ending(TarnFileDialog *dialog, const char *path) {
    if (has_ending(dialog, path)) {
        return path;
    }
    const char *endings = dialog->options.endings;
    const char *ending = tarn_arena_format(&dialog->arena, ".%.*s", (int)strcspn(endings, ";"), endings);
    const char *typed = tarn_path_extension(path);
    bool is_part = typed[0] && (tarn_text_ends_with_folded(ending, typed) ||
                                tarn_text_starts_with(ending, tarn_arena_format(&dialog->arena, "%s.", typed)));
    return tarn_arena_format(&dialog->arena, "%.*s%s", (int)(strlen(path) - (is_part ? strlen(typed) : 0)), path,
                             ending);
}

static int compare_entries(const void *first, const void *second) {
    const Entry *a = first;
    const Entry *b = second;
    int order = a->is_folder != b->is_folder ? b->is_folder - a->is_folder : SDL_strcasecmp(a->name, b->name);
    return order ? order : strcmp(a->name, b->name);
}

static void enter_folder(TarnFileDialog *dialog, const char *path) {
    TarnArena listing = {0};
    TarnDirectory directory;
    TarnError error;
    if (!tarn_directory_list(&listing, path, &directory, &error)) {
        set_text(&dialog->problem, error.message);
        tarn_arena_free(&listing);
        return;
    }
    dialog->folder = tarn_arena_text(&dialog->arena, path);
    tarn_arena_free(&dialog->listing);
    dialog->listing = listing;
    dialog->entries.count = 0;
    for (uint32_t index = 0; index < directory.count; index++) {
        const TarnDirectoryEntry *entry = &directory.entries[index];
        bool is_folder = entry->kind == TARN_FILE_DIRECTORY;
        bool is_wanted = entry->kind == TARN_FILE_REGULAR && dialog->options.kind != TARN_DIALOG_FOLDER &&
                         has_ending(dialog, entry->name);
        if (entry->name[0] != '.' && (is_folder || is_wanted)) {
            tarn_array_push(&dialog->entries, (Entry){.name = entry->name, .is_folder = is_folder});
        }
    }
    SDL_qsort(dialog->entries.items, dialog->entries.count, sizeof(Entry), compare_entries);
    dialog->cursor = NO_ROW;
    dialog->visits++;
    dialog->replacing = NULL;
    set_text(&dialog->problem, "");
    if (dialog->options.kind != TARN_DIALOG_SAVE) {
        set_text(&dialog->name, "");
    }
}

static const char *copy_text(TarnFileDialog *dialog, const char *text) {
    return text ? tarn_arena_text(&dialog->arena, text) : NULL;
}

TarnFileDialog *tarn_file_dialog_create(TarnFileDialogOptions options, const char *project, SDL_Window *window) {
    TarnFileDialog *dialog = TARN_NEW(TarnFileDialog);
    dialog->options = options;
    dialog->options.title = copy_text(dialog, options.title ? options.title : "Choose a File");
    dialog->options.endings = copy_text(dialog, options.endings);
    dialog->project = copy_text(dialog, project);
    dialog->open = true;

    const char *start = tarn_path_normalize(&dialog->arena, options.start);
    const char *folder = start;
    while (tarn_file_info(folder).kind != TARN_FILE_DIRECTORY && strlen(folder) > 1) {
        folder = tarn_path_directory(&dialog->arena, folder);
    }
    dialog->folder = folder;
    enter_folder(dialog, folder);
    if (options.kind == TARN_DIALOG_SAVE && folder != start) {
        set_text(&dialog->name, tarn_path_name(start));
    }
    dialog->options.start = tarn_arena_format(&dialog->arena, "%s/%s", folder, tarn_buffer_text(&dialog->name));
    dialog->system = window ? tarn_system_dialog_show(dialog->options, window) : NULL;
    return dialog;
}

void tarn_file_dialog_destroy(TarnFileDialog *dialog) {
    if (!dialog) {
        return;
    }
    tarn_system_dialog_release(dialog->system);
    tarn_array_free(&dialog->chosen);
    tarn_array_free(&dialog->entries);
    tarn_buffer_free(&dialog->name);
    tarn_buffer_free(&dialog->problem);
    tarn_buffer_free(&dialog->new_folder);
    tarn_arena_free(&dialog->listing);
    tarn_arena_free(&dialog->arena);
    tarn_free(dialog);
}

uint32_t tarn_file_dialog_count(const TarnFileDialog *dialog) {
    return dialog->chosen.count;
}

const char *tarn_file_dialog_path(const TarnFileDialog *dialog, uint32_t index) {
    return dialog->chosen.items[index];
}

static void choose(TarnFileDialog *dialog, const char *path) {
    tarn_array_push(&dialog->chosen, tarn_arena_text(&dialog->arena, path));
    dialog->open = false;
}

static void report(TarnFileDialog *dialog, const char *path, const char *problem) {
    set_text(&dialog->problem, tarn_arena_format(&dialog->arena, "%s %s", tarn_path_name(path), problem));
}

static void accept_for_saving(TarnFileDialog *dialog, const char *typed) {
    const char *path = with_ending(dialog, typed);
    TarnFileKind kind = tarn_file_info(path).kind;
    if (kind == TARN_FILE_MISSING || (kind == TARN_FILE_REGULAR && tarn_text_equal(path, dialog->replacing))) {
        choose(dialog, path);
    } else if (kind == TARN_FILE_REGULAR) {
        dialog->replacing = path;
        report(dialog, path, "already exists. Replace it?");
    } else {
        report(dialog, path, "is not a file.");
    }
}

static bool accept_selected_files(TarnFileDialog *dialog) {
    for (uint32_t index = 0; index < dialog->entries.count; index++) {
        const Entry *entry = &dialog->entries.items[index];
        if (entry->selected && !entry->is_folder) {
            choose(dialog, tarn_path_join(&dialog->arena, dialog->folder, entry->name));
        }
    }
    return !dialog->open;
}

static void accept(TarnFileDialog *dialog) {
    TarnFileDialogKind wanted = dialog->options.kind;
    if (wanted == TARN_DIALOG_OPEN && accept_selected_files(dialog)) {
        return;
    }
    const char *path = tarn_dialog_typed_path(&dialog->arena, dialog->folder, tarn_buffer_text(&dialog->name));
    TarnFileKind kind = tarn_file_info(path).kind;
    if (kind == (wanted == TARN_DIALOG_FOLDER ? TARN_FILE_DIRECTORY : TARN_FILE_REGULAR) &&
        wanted != TARN_DIALOG_SAVE) {
        choose(dialog, path);
    } else if (kind == TARN_FILE_DIRECTORY) {
        set_text(&dialog->name, "");
        enter_folder(dialog, path);
    } else if (wanted == TARN_DIALOG_SAVE) {
        accept_for_saving(dialog, path);
    } else {
        report(dialog, path, kind == TARN_FILE_MISSING ? "does not exist." : "cannot be chosen here.");
    }
}

// Returns true if it used Enter.
static bool draw_places(TarnFileDialog *dialog, TarnUi *ui) {
    tarn_ui_begin_row(ui);
    tarn_ui_next_enabled(ui, strlen(dialog->folder) > 1);
    if (tarn_ui_icon_button(ui, "up", TARN_ICON_ARROW_UP, "The folder above")) {
        enter_folder(dialog, tarn_path_directory(tarn_ui_arena(ui), dialog->folder));
    }
    if (tarn_ui_icon_button(ui, "home", TARN_ICON_HOME, "Your home folder")) {
        enter_folder(dialog, tarn_dialog_home());
    }
    if (dialog->project && tarn_ui_icon_button(ui, "project", TARN_ICON_LOGO, "The project's folder")) {
        enter_folder(dialog, dialog->project);
    }
    const char *typed = dialog->folder;
    TarnUiEdit edit = tarn_ui_text_field(ui, "folder", &typed, (TarnUiTextOptions){.icon = TARN_ICON_FOLDER});
    if (edit.committed) {
        enter_folder(dialog, tarn_dialog_typed_path(tarn_ui_arena(ui), dialog->folder, typed));
    }
    if (dialog->options.kind != TARN_DIALOG_OPEN &&
        tarn_ui_icon_toggle(ui, "new_folder", TARN_ICON_PLUS, "New folder", dialog->naming_folder)) {
        dialog->naming_folder = !dialog->naming_folder;
        set_text(&dialog->new_folder, "");
        tarn_ui_focus(ui, "new_folder_name");
    }
    tarn_ui_end_row(ui);
    return edit.entered;
}

// Returns true if it used Enter.
static bool draw_new_folder(TarnFileDialog *dialog, TarnUi *ui) {
    TarnUiTextOptions options = {.placeholder = "The new folder's name, then Enter", .icon = TARN_ICON_PLUS};
    TarnUiEdit edit = tarn_ui_text_buffer(ui, "new_folder_name", &dialog->new_folder, options);
    if (edit.entered && dialog->new_folder.size) {
        const char *path = tarn_dialog_typed_path(tarn_ui_arena(ui), dialog->folder, dialog->new_folder.data);
        TarnError error;
        if (tarn_directory_create(path, &error)) {
            enter_folder(dialog, path);
        } else {
            set_text(&dialog->problem, error.message);
        }
    }
    dialog->naming_folder = !edit.entered && !edit.cancelled;
    return edit.entered;
}

static void select_entry(TarnFileDialog *dialog, uint32_t row, uint32_t modifiers) {
    bool toggles = dialog->options.many && (modifiers & TARN_UI_CTRL);
    bool extends = dialog->options.many && (modifiers & TARN_UI_SHIFT) && dialog->cursor != NO_ROW;
    uint32_t anchor = extends ? dialog->cursor : row;
    for (uint32_t index = 0; index < dialog->entries.count; index++) {
        Entry *entry = &dialog->entries.items[index];
        bool in_range = index >= SDL_min(anchor, row) && index <= SDL_max(anchor, row);
        entry->selected = toggles ? entry->selected != in_range : in_range;
    }
    dialog->cursor = anchor;
    dialog->replacing = NULL;
    set_text(&dialog->problem, "");
    const Entry *entry = &dialog->entries.items[row];
    if (!entry->is_folder || dialog->options.kind != TARN_DIALOG_SAVE) {
        // A name that starts with "~" is only a name here.
        set_text(&dialog->name, entry->name[0] == '~' ? "./" : "");
        tarn_buffer_append_text(&dialog->name, entry->name);
    }
}

static TarnUiItem entry_item(const TarnFileDialog *dialog, TarnUi *ui, const Entry *entry) {
    TarnUiItem item = {.label = entry->name, .icon = TARN_ICON_FILE, .selected = entry->selected};
    if (entry->is_folder) {
        const char *marker = tarn_ui_format(ui, "%s/%s/" TARN_PROJECT_FILE, dialog->folder, entry->name);
        bool is_project = tarn_file_info(marker).kind == TARN_FILE_REGULAR;
        item.icon = is_project ? TARN_ICON_LOGO : TARN_ICON_FOLDER;
        item.icon_color = tarn_ui_theme(ui)->accent_text;
        item.detail = is_project ? "Tarn project" : NULL;
    } else if (tarn_text_ends_with_folded(entry->name, ".scene.json")) {
        item.icon = TARN_ICON_SCENE;
    }
    return item;
}

static void draw_entries(TarnFileDialog *dialog, TarnUi *ui) {
    TarnUiFrame frame = tarn_ui_frame(ui);
    tarn_ui_next_height(ui, tarn_clamp(frame.height / frame.scale - CHROME_HEIGHT, 60, LIST_HEIGHT));
    tarn_ui_begin_column(ui);
    tarn_ui_set_background(ui, tarn_ui_theme(ui)->field, tarn_ui_theme(ui)->radius);
    tarn_ui_set_padding(ui, 4, 4);
    uint32_t activated = NO_ROW;
    if (dialog->entries.count == 0) {
        bool wants_folder = dialog->options.kind == TARN_DIALOG_FOLDER;
        tarn_ui_placeholder(ui, "empty", TARN_ICON_FOLDER_OPEN,
                            wants_folder ? "No folders here" : "No suitable files here");
    } else {
        TarnUiRange range = tarn_ui_begin_list(ui, "files", dialog->entries.count, 0);
        if (dialog->shown_visit != dialog->visits) {
            dialog->shown_visit = dialog->visits;
            tarn_ui_list_reveal(ui, 0);
        }
        uint32_t cursor = dialog->cursor;
        if (tarn_ui_list_keys(ui, &cursor)) {
            select_entry(dialog, cursor, 0);
        }
        for (uint32_t index = range.first; index < range.end; index++) {
            const Entry *entry = &dialog->entries.items[index];
            TarnUiItemEvents events = tarn_ui_item(ui, entry->name, entry_item(dialog, ui, entry));
            if (events.select || events.activate) {
                select_entry(dialog, index, tarn_ui_modifiers(ui));
            }
            activated = events.activate ? index : activated;
        }
        tarn_ui_end_list(ui);
    }
    tarn_ui_end_column(ui);
    if (activated != NO_ROW && dialog->entries.items[activated].is_folder) {
        enter_folder(dialog, tarn_path_join(tarn_ui_arena(ui), dialog->folder, dialog->entries.items[activated].name));
    } else if (activated != NO_ROW) {
        accept(dialog);
    }
}

static bool draw_name(TarnFileDialog *dialog, TarnUi *ui) {
    tarn_ui_begin_row(ui);
    tarn_ui_label(ui, "name/label", "Name");
    const char *placeholder = dialog->options.kind == TARN_DIALOG_FOLDER ? "This folder" : NULL;
    TarnUiEdit edit = tarn_ui_text_buffer(ui, "name", &dialog->name, (TarnUiTextOptions){.placeholder = placeholder});
    tarn_ui_end_row(ui);
    if (edit.changed) {
        dialog->replacing = NULL;
        set_text(&dialog->problem, "");
        for (uint32_t index = 0; index < dialog->entries.count; index++) {
            dialog->entries.items[index].selected = false;
        }
    }
    return edit.entered;
}

static void draw_built_in(TarnFileDialog *dialog, TarnUi *ui) {
    static const char *const verbs[] = {"Open", "Save", "Choose"};
    tarn_ui_next_width(ui, DIALOG_WIDTH);
    if (!tarn_ui_begin_modal(ui, "file_dialog", dialog->options.title, &dialog->open)) {
        return;
    }
    bool enter_is_used = draw_places(dialog, ui);
    enter_is_used |= dialog->naming_folder && draw_new_folder(dialog, ui);
    if (tarn_ui_popup_appearing(ui) || enter_is_used) {
        tarn_ui_focus(ui, "name");
    }
    draw_entries(dialog, ui);
    bool accepted = draw_name(dialog, ui);
    if (dialog->problem.size) {
        tarn_dialog_note(ui, "problem", dialog->replacing ? TARN_LOG_WARNING : TARN_LOG_ERROR, dialog->problem.data);
    }
    tarn_dialog_begin_buttons(ui);
    if (tarn_dialog_button(ui, "cancel", "Cancel", TARN_UI_NORMAL)) {
        dialog->open = false;
    }
    tarn_ui_next_enabled(ui, dialog->name.size > 0 || dialog->options.kind == TARN_DIALOG_FOLDER);
    accepted |= tarn_dialog_button(ui, "accept", dialog->replacing ? "Replace" : verbs[dialog->options.kind],
                                   dialog->replacing ? TARN_UI_DANGER : TARN_UI_PRIMARY);
    tarn_ui_end_row(ui);
    if (accepted && dialog->open && !enter_is_used) {
        accept(dialog);
        tarn_ui_focus(ui, "name");
    }
    tarn_ui_end_modal(ui);
}

static void take_system_answer(TarnFileDialog *dialog) {
    dialog->open = false;
    const char *path = NULL;
    for (uint32_t index = 0; (path = tarn_system_dialog_path(dialog->system, index)); index++) {
        if (dialog->options.kind != TARN_DIALOG_SAVE || has_ending(dialog, path)) {
            choose(dialog, path);
            continue;
        }
        // The desktop asked about replacing the name as typed, not the one with its ending.
        dialog->open = true;
        enter_folder(dialog, tarn_path_directory(&dialog->arena, path));
        set_text(&dialog->name, tarn_path_name(path));
        accept_for_saving(dialog, path);
    }
}

bool tarn_file_dialog_update(TarnFileDialog *dialog, TarnUi *ui) {
    if (dialog->system && tarn_system_dialog_state(dialog->system) != TARN_SYSTEM_DIALOG_WAITING) {
        if (tarn_system_dialog_state(dialog->system) == TARN_SYSTEM_DIALOG_ANSWERED) {
            take_system_answer(dialog);
        }
        tarn_system_dialog_release(dialog->system);
        dialog->system = NULL;
    }
    if (!dialog->system) {
        draw_built_in(dialog, ui);
    } else if (tarn_ui_begin_modal(ui, "file_dialog", dialog->options.title, &dialog->open)) {
        tarn_dialog_note(ui, "waiting", TARN_LOG_INFO, "Choose in the desktop's file dialog.");
        tarn_dialog_begin_buttons(ui);
        if (tarn_dialog_button(ui, "built_in", "Use the Built-in Dialog", TARN_UI_NORMAL)) {
            tarn_system_dialog_release(dialog->system);
            dialog->system = NULL;
        }
        tarn_ui_end_row(ui);
        tarn_ui_end_modal(ui);
    }
    return !dialog->open;
}
