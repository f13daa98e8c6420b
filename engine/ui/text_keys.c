// What keys and typed text do in a field: movement, deletion, the clipboard and undo.
#include "ui/local.h"
#include "ui/text_motion.h"

enum {
    MAX_TEXT_SIZE = 1 << 20,
    MAX_UNDO_STEPS = 100
};

typedef enum CharacterKind {
    SPACE,
    WORD,
    SYMBOL
} CharacterKind;

static CharacterKind kind_of(char byte) {
    if (byte == ' ' || byte == '\n' || byte == '\t') {
        return SPACE;
    }
    return (byte & 0x80) || byte == '_' || SDL_isalnum(byte) ? WORD : SYMBOL;
}

uint32_t tarn_word_before(const char *text, uint32_t offset) {
    while (offset > 0 && kind_of(text[offset - 1]) == SPACE) {
        offset--;
    }
    CharacterKind kind = offset > 0 ? kind_of(text[offset - 1]) : SPACE;
    while (offset > 0 && kind_of(text[offset - 1]) == kind) {
        offset--;
    }
    return offset;
}

uint32_t tarn_word_after(const char *text, uint32_t offset) {
    while (text[offset] && kind_of(text[offset]) == SPACE) {
        offset++;
    }
    CharacterKind kind = kind_of(text[offset]);
    while (text[offset] && kind_of(text[offset]) == kind) {
        offset++;
    }
    return offset;
}

void tarn_ui_select_word(UiEditor *editor, uint32_t offset) {
    const char *text = editor->text.data;
    if (offset > 0 && (!text[offset] || (kind_of(text[offset]) != WORD && kind_of(text[offset - 1]) == WORD))) {
        offset--;
    }
    CharacterKind kind = kind_of(text[offset]);
    editor->anchor = offset;
    editor->caret = offset;
    while (editor->anchor > 0 && kind_of(text[editor->anchor - 1]) == kind) {
        editor->anchor--;
    }
    while (text[editor->caret] && kind_of(text[editor->caret]) == kind) {
        editor->caret++;
    }
}

// The caret stops between shaped clusters, so that it never parts a letter from its accent.
uint32_t tarn_caret_stop(const TarnTextLayout *layout, uint32_t offset, bool forwards) {
    uint32_t best = forwards ? layout->lines[layout->line_count - 1].end : 0;
    for (uint32_t i = 0; i < layout->glyph_count + layout->line_count; i++) {
        uint32_t stop = i < layout->glyph_count ? layout->glyphs[i].offset : layout->lines[i - layout->glyph_count].end;
        if (forwards ? stop > offset && stop < best : stop < offset && stop > best) {
            best = stop;
        }
    }
    return best;
}

static UiTextStep current_step(const UiEditor *editor) {
    return (UiTextStep){tarn_text_copy(editor->text.data), editor->caret, editor->anchor};
}

static void forget_redo(UiEditor *editor) {
    while (editor->redo.count > 0) {
        tarn_free(editor->redo.items[--editor->redo.count].text);
    }
}

void tarn_ui_forget_text_steps(UiEditor *editor) {
    forget_redo(editor);
    while (editor->undo.count > 0) {
        tarn_free(editor->undo.items[--editor->undo.count].text);
    }
    editor->merges_typing = false;
}

static bool travel(UiEditor *editor, bool forwards) {
    if ((forwards ? editor->redo.count : editor->undo.count) == 0) {
        return false;
    }
    UiTextStep step = forwards ? editor->redo.items[--editor->redo.count] : editor->undo.items[--editor->undo.count];
    if (forwards) {
        tarn_array_push(&editor->undo, current_step(editor));
    } else {
        tarn_array_push(&editor->redo, current_step(editor));
    }
    tarn_ui_set_text(&editor->text, step.text);
    editor->caret = step.caret;
    editor->anchor = step.anchor;
    editor->merges_typing = false;
    tarn_free(step.text);
    return true;
}

// A word that is typed key by key is one undo step.
static bool replace_selection(TarnUi *ui, const char *text, bool typed) {
    UiEditor *editor = &ui->editor;
    uint32_t start = SDL_min(editor->caret, editor->anchor);
    uint32_t end = SDL_max(editor->caret, editor->anchor);
    size_t length = strlen(text);
    if (start == end && length == 0) {
        return false;
    }
    if (length > 0 && editor->text.size - (end - start) + length > MAX_TEXT_SIZE) {
        tarn_ui_toast(ui, TARN_LOG_WARNING, "A field holds at most 1 MB of text.");
        return false;
    }
    if (!typed || !editor->merges_typing || start != end) {
        if (editor->undo.count == MAX_UNDO_STEPS) {
            tarn_free(editor->undo.items[0].text);
            tarn_array_remove(&editor->undo, 0);
        }
        tarn_array_push(&editor->undo, current_step(editor));
    }
    forget_redo(editor);
    editor->merges_typing = typed && text[0] != ' ';
    const char *tail = tarn_arena_text(&ui->arena, editor->text.data + end);
    tarn_buffer_resize(&editor->text, start);
    tarn_buffer_append_text(&editor->text, text);
    tarn_buffer_append_text(&editor->text, tail);
    editor->caret = start + (uint32_t)length;
    editor->anchor = editor->caret;
    return true;
}

static const char *clean_text(TarnUi *ui, const char *text, bool multiline) {
    size_t size = strlen(text);
    while (!multiline && size > 0 && (text[size - 1] == '\n' || text[size - 1] == '\r')) {
        size--;
    }
    char *clean = tarn_arena_allocate(&ui->arena, size * 3 + 1);
    char *end = clean;
    while (size > 0) {
        uint32_t code = SDL_StepUTF8(&text, &size);
        if (code == '\n' || code == '\t') {
            end = SDL_UCS4ToUTF8(multiline ? code : ' ', end);
        } else if (code >= ' ' && code != 127 && code != 0xFEFF) {
            end = SDL_UCS4ToUTF8(code, end);
        }
    }
    return clean;
}

static uint32_t vertical_target(UiEditor *editor, const TarnTextLayout *layout, float rows) {
    TarnVec2 place = tarn_layout_caret(layout, editor->caret);
    editor->goal_x = editor->goal_x < 0 ? place.x : editor->goal_x;
    float y = place.y + (rows + 0.5f) * layout->line_height;
    if (y < 0 || y > layout->height) {
        return y < 0 ? 0 : (uint32_t)editor->text.size;
    }
    return tarn_layout_offset_at(layout, (TarnVec2){editor->goal_x, y});
}

static bool move_caret(UiEditor *editor, const TarnTextLayout *layout, TarnUiChord chord, bool multiline) {
    const char *text = editor->text.data;
    bool far = chord.modifiers & TARN_UI_CTRL;
    bool extends = chord.modifiers & TARN_UI_SHIFT;
    bool collapses = editor->caret != editor->anchor && !extends && !far;
    bool vertical = multiline && (chord.key == SDLK_UP || chord.key == SDLK_DOWN);
    const TarnTextLine *line = layout->lines;
    while (line + 1 < layout->lines + layout->line_count && line[1].start <= editor->caret) {
        line++;
    }
    uint32_t caret = editor->caret;
    if (vertical) {
        caret = vertical_target(editor, layout, chord.key == SDLK_UP ? -1 : 1);
    } else if (chord.key == SDLK_LEFT) {
        caret = far ? tarn_word_before(text, caret) : tarn_caret_stop(layout, caret, false);
        caret = collapses ? SDL_min(editor->caret, editor->anchor) : caret;
    } else if (chord.key == SDLK_RIGHT) {
        caret = far ? tarn_word_after(text, caret) : tarn_caret_stop(layout, caret, true);
        caret = collapses ? SDL_max(editor->caret, editor->anchor) : caret;
    } else if (chord.key == SDLK_HOME) {
        caret = far ? 0 : line->start;
    } else if (chord.key == SDLK_END) {
        bool wraps = line + 1 < layout->lines + layout->line_count && line[1].start == line->end;
        caret = far ? (uint32_t)editor->text.size : (wraps ? tarn_caret_stop(layout, line->end, false) : line->end);
    } else {
        return false;
    }
    editor->caret = caret;
    editor->anchor = extends ? editor->anchor : caret;
    editor->goal_x = vertical ? editor->goal_x : -1;
    editor->merges_typing = false;
    return true;
}

static bool erase(TarnUi *ui, const TarnTextLayout *layout, bool forwards, bool word) {
    UiEditor *editor = &ui->editor;
    const char *text = editor->text.data;
    if (editor->caret == editor->anchor && word) {
        editor->anchor = forwards ? tarn_word_after(text, editor->caret) : tarn_word_before(text, editor->caret);
    } else if (editor->caret == editor->anchor) {
        editor->anchor = tarn_caret_stop(layout, editor->caret, forwards);
    }
    return replace_selection(ui, "", false);
}

static void copy_selection(TarnUi *ui) {
    const UiEditor *editor = &ui->editor;
    uint32_t start = SDL_min(editor->caret, editor->anchor);
    uint32_t end = SDL_max(editor->caret, editor->anchor);
    if (start < end) {
        tarn_ui_set_clipboard(ui, tarn_arena_copy(&ui->arena, editor->text.data + start, end - start));
    }
}

bool tarn_ui_edit_text(TarnUi *ui, const TarnTextLayout *layout, UiTypingOptions options) {
    UiEditor *editor = &ui->editor;
    TarnUiChord chord = ui->input.key;
    const char *typed = ui->input.text;
    ui->input.text = NULL;
    if (move_caret(editor, layout, chord, options.multiline)) {
        ui->input.key.key = 0;
        return false;
    }
    if (tarn_ui_take_key(ui, SDLK_A, TARN_UI_CTRL)) {
        editor->anchor = 0;
        editor->caret = (uint32_t)editor->text.size;
    } else if (tarn_ui_take_key(ui, SDLK_C, TARN_UI_CTRL) || tarn_ui_take_key(ui, SDLK_INSERT, TARN_UI_CTRL)) {
        copy_selection(ui);
    }
    if (options.read_only) {
        return false;
    }
    editor->goal_x = chord.key != 0 ? -1 : editor->goal_x;
    if (typed) {
        ui->input.key.key = 0;
        return replace_selection(ui, clean_text(ui, typed, options.multiline), true);
    }
    if (tarn_ui_take_key(ui, SDLK_X, TARN_UI_CTRL) || tarn_ui_take_key(ui, SDLK_DELETE, TARN_UI_SHIFT)) {
        copy_selection(ui);
        return replace_selection(ui, "", false);
    }
    if (tarn_ui_take_key(ui, SDLK_V, TARN_UI_CTRL) || tarn_ui_take_key(ui, SDLK_INSERT, TARN_UI_SHIFT)) {
        const char *pasted = clean_text(ui, tarn_ui_clipboard(ui), options.multiline);
        return pasted[0] && replace_selection(ui, pasted, false);
    }
    if (tarn_ui_take_key(ui, SDLK_Z, TARN_UI_CTRL)) {
        return travel(editor, false);
    }
    if (tarn_ui_take_key(ui, SDLK_Z, TARN_UI_CTRL | TARN_UI_SHIFT) || tarn_ui_take_key(ui, SDLK_Y, TARN_UI_CTRL)) {
        return travel(editor, true);
    }
    if (tarn_ui_take_key(ui, SDLK_BACKSPACE, chord.modifiers) || tarn_ui_take_key(ui, SDLK_DELETE, chord.modifiers)) {
        return erase(ui, layout, chord.key == SDLK_DELETE, chord.modifiers & TARN_UI_CTRL);
    }
    return options.multiline && tarn_ui_take_key(ui, SDLK_RETURN, chord.modifiers) &&
           replace_selection(ui, "\n", false);
}
