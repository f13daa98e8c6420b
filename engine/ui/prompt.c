#include "ui/prompt.h"

#include "ui/local.h"

#define KEPT_LINES 200

static void recall(TarnUi *ui, TarnUiPrompt *prompt) {
    uint32_t back = prompt->back;
    if (tarn_ui_take_key(ui, SDLK_UP, 0)) {
        back += back < prompt->history.count;
    } else if (tarn_ui_take_key(ui, SDLK_DOWN, 0)) {
        back -= back > 0;
    }
    if (back == prompt->back) {
        return;
    }
    if (prompt->back == 0) {
        tarn_ui_set_text(&prompt->draft, tarn_buffer_text(&prompt->text));
    }
    prompt->back = back;
    tarn_ui_set_text(&prompt->text,
                     back > 0 ? prompt->history.items[prompt->history.count - back] : tarn_buffer_text(&prompt->draft));
}

static const char *remember(TarnUiPrompt *prompt) {
    if (prompt->history.count == KEPT_LINES) {
        tarn_free(prompt->history.items[0]);
        tarn_array_remove(&prompt->history, 0);
    }
    uint32_t count = prompt->history.count;
    if (count == 0 || strcmp(prompt->history.items[count - 1], prompt->text.data) != 0) {
        tarn_array_push(&prompt->history, tarn_text_copy(prompt->text.data));
    }
    tarn_ui_set_text(&prompt->text, "");
    prompt->back = 0;
    return prompt->history.items[prompt->history.count - 1];
}

const char *tarn_ui_prompt(TarnUi *ui, const char *id, TarnUiPrompt *prompt, TarnUiTextOptions options) {
    if (ui->editor.key == tarn_ui_key(ui, id) && ui->editor.composition.size == 0) {
        recall(ui, prompt);
    }
    bool entered = tarn_ui_text_buffer(ui, id, &prompt->text, options).entered;
    // Typing here is no edit of the caller's data.
    ui->edit_key = ui->edit_key == ui->surface.last.key ? 0 : ui->edit_key;
    if (entered) {
        tarn_ui_focus(ui, id);
    }
    return entered && prompt->text.size > 0 ? remember(prompt) : NULL;
}

void tarn_ui_prompt_free(TarnUiPrompt *prompt) {
    for (uint32_t i = 0; i < prompt->history.count; i++) {
        tarn_free(prompt->history.items[i]);
    }
    tarn_array_free(&prompt->history);
    tarn_buffer_free(&prompt->text);
    tarn_buffer_free(&prompt->draft);
}
