// The manual's example of a tool.
#include "shell/action.h"
#include "shell/tool.h"

typedef struct Notes {
    TarnString text;
} Notes;

static const TarnField fields[] = {TARN_FIELD(Notes, text, "What is left to do."), {0}};
static const TarnStruct notes_type = {.name = "Notes", .size = sizeof(Notes), .fields = fields};

static void draw_notes(TarnToolContext *context) {
    Notes *notes = context->settings;
    const char *text = tarn_string_get(notes->text);
    if (tarn_ui_text_field(context->ui, "text", &text, (TarnUiTextOptions){.lines = 6}).committed) {
        tarn_string_set(&notes->text, text);
    }
}

TARN_TOOL(notes_tool, .name = "notes", .title = "Notes", .icon = TARN_ICON_EDIT, .place = TARN_PLACE_BOTTOM,
          .order = 50, .settings = &notes_type, .draw = draw_notes);
TARN_ACTION(clear_notes, .name = "notes.clear", .title = "Clear Notes", .shortcut = "Ctrl+Alt+N", .command = "tool.set",
            .parameters = "{'tool': 'notes', 'settings': {'text': ''}}");
