// The Project Settings window: project.tarn.json through its field table.
#include "project/project.h"
#include "shell/action.h"
#include "shell/tool.h"
#include "tools/fields/fields.h"
#include "tools/input_map.h"

typedef struct Pages {
    uint32_t current;
    TarnInputMap input_draft;
} Pages;

static void draw_general(TarnToolContext *context) {
    const TarnProjectSettings *settings = tarn_project_settings(context->editor);
    // Each change writes the file, so a drag or a typed name waits for its end.
    TarnFieldEdit edit = tarn_fields_draw((TarnFieldsView){
        .editor = context->editor, .type = &tarn_project_settings_type, .value = settings, .only_commits = true});
    if (tarn_field_edit_begin(&edit)) {
        TarnRequest request = tarn_request_begin(context->editor, "project.set");
        tarn_field_edit_write(&edit, &request.parameters, "fields", settings, (TarnId){0});
        tarn_shell_send(&request, NULL);
    }
    tarn_field_edit_end(&edit);
}

static void destroy_pages(TarnToolContext *context) {
    Pages *pages = context->state;
    tarn_struct_release(&tarn_input_map_type, &pages->input_draft);
}

static void draw_project_settings(TarnToolContext *context) {
    static const char *const titles[] = {"General", "Input"};
    Pages *pages = context->state;
    tarn_ui_tabs(context->ui, "page", &pages->current, titles, TARN_COUNT(titles));
    if (pages->current == 0) {
        draw_general(context);
    } else {
        tarn_input_map_draw(context, &pages->input_draft);
    }
    tarn_ui_space(context->ui, 8);
    tarn_ui_styled_label(context->ui, "note", "Changes are saved to " TARN_PROJECT_FILE " at once, and can be undone.",
                         (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true, .wrap = true});
}

TARN_TOOL(tarn_project_settings_tool, .name = "project_settings", .title = "Project Settings",
          .icon = TARN_ICON_SETTINGS, .starts_closed = true, .floating_size = {520, 520}, .state_size = sizeof(Pages),
          .destroy = destroy_pages, .draw = draw_project_settings);
TARN_ACTION(project_settings, .name = "file.project_settings", .title = "Project Settings…", .icon = TARN_ICON_SETTINGS,
            .menu = "File", .order = 310, .command = "tool.show", .parameters = "{'tool': 'project_settings'}");
