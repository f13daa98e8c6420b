// The table of tools, their instances in one editor, and the dock that shows them.
#include "ecs/value.h"
#include "shell/shell_local.h"

#include <string.h>

#define WINDOW_MENU_ORDER 100
#define FLOATING_SIZE ((TarnVec2){560, 440})

static TARN_ARRAY(const TarnTool *) tools;

static uint32_t place_rank(const TarnTool *tool) {
    return tool->place == TARN_PLACE_FLOATING ? TARN_PLACE_BOTTOM + 1 : tool->place;
}

static bool comes_before(const TarnTool *a, const TarnTool *b) {
    if (a->place != b->place) {
        return place_rank(a) < place_rank(b);
    }
    return a->order != b->order ? a->order < b->order : strcmp(a->name, b->name) < 0;
}

static void add_to_window_menu(const TarnTool *tool) {
    TarnAction *action = TARN_NEW(TarnAction);
    *action = (TarnAction){
        .name = tarn_text_format("window.%s", tool->name),
        .title = tool->title,
        .icon = tool->icon,
        .menu = "Window",
        .order = tool->place == TARN_PLACE_FLOATING ? 2 * WINDOW_MENU_ORDER : WINDOW_MENU_ORDER,
        .shortcut = tool->shortcut,
        .command = "tool.show",
        .parameters = tarn_text_format("{'tool': '%s'}", tool->name),
    };
    tarn_action_register(action);
}

void tarn_tool_register(const TarnTool *tool) {
    TARN_REQUIRE(tool->name && tool->title && tool->draw && !tarn_tool_find(tool->name));
    uint32_t position = 0;
    while (position < tools.count && comes_before(tools.items[position], tool)) {
        position++;
    }
    tarn_array_insert(&tools, position, tool);
    add_to_window_menu(tool);
}

const TarnTool *tarn_tool_find(const char *name) {
    for (uint32_t position = 0; position < tools.count; position++) {
        if (tarn_text_equal(tools.items[position]->name, name)) {
            return tools.items[position];
        }
    }
    return NULL;
}

uint32_t tarn_tool_count(void) {
    return tools.count;
}

const TarnTool *tarn_tool_at(uint32_t position) {
    return tools.items[position];
}

void tarn_shell_create_tools(TarnShell *shell) {
    shell->tools = TARN_NEW_ARRAY(TarnToolInstance, tools.count);
    for (uint32_t position = 0; position < tools.count; position++) {
        const TarnTool *tool = tools.items[position];
        shell->tools[position].context = (TarnToolContext){
            .tool = tool,
            .shell = shell,
            .editor = shell->editor,
            .ui = shell->ui,
            .settings = tool->settings ? tarn_struct_new(tool->settings, NULL) : NULL,
            .state = tool->state_size ? tarn_allocate(tool->state_size) : NULL,
        };
    }
}

void tarn_shell_destroy_tools(TarnShell *shell) {
    // One tool may look at another while it goes, so nothing is freed until all have.
    for (uint32_t position = 0; position < tools.count; position++) {
        TarnToolInstance *instance = &shell->tools[position];
        if (instance->initialized && instance->context.tool->destroy) {
            instance->context.tool->destroy(&instance->context);
        }
    }
    for (uint32_t position = 0; position < tools.count; position++) {
        TarnToolContext *context = &shell->tools[position].context;
        if (context->settings) {
            tarn_struct_delete(context->tool->settings, context->settings);
        }
        tarn_free(context->state);
    }
    tarn_free(shell->tools);
}

TarnToolContext *tarn_shell_tool_at(TarnShell *shell, uint32_t position) {
    TarnToolInstance *instance = &shell->tools[position];
    if (!instance->initialized) {
        instance->initialized = true;
        if (instance->context.tool->init) {
            instance->context.tool->init(&instance->context);
        }
    }
    return &instance->context;
}

TarnToolContext *tarn_tool_context(TarnEditor *editor, const TarnTool *tool) {
    for (uint32_t position = 0; position < tools.count; position++) {
        if (tools.items[position] == tool) {
            return tarn_shell_tool_at(tarn_shell(editor), position);
        }
    }
    tarn_panic("the tool \"%s\" is not registered", tool->name);
}

static const char *open_tool_at(const TarnShell *shell, TarnToolPlace place) {
    for (uint32_t position = 0; position < tools.count; position++) {
        const TarnTool *tool = tools.items[position];
        if (tool->place == place && tarn_dock_is_open(shell->dock, tool->name)) {
            return tool->name;
        }
    }
    return NULL;
}

static void float_tool(TarnShell *shell, const TarnTool *tool) {
    TarnVec2 size = tool->floating_size.x > 0 ? tool->floating_size : FLOATING_SIZE;
    float width = (float)shell->width / tarn_shell_scale(shell);
    float height = (float)shell->height / tarn_shell_scale(shell);
    size = (TarnVec2){tarn_min(size.x, width * 0.9f), tarn_min(size.y, height * 0.8f)};
    tarn_dock_float(shell->dock, tool->name, (TarnRect){(width - size.x) / 2, (height - size.y) / 2, size.x, size.y});
}

void tarn_shell_place_tool(TarnShell *shell, const TarnTool *tool) {
    const char *neighbour = open_tool_at(shell, tool->place);
    if (tool->place == TARN_PLACE_FLOATING) {
        float_tool(shell, tool);
    } else if (neighbour) {
        tarn_dock_place(shell->dock, tool->name, neighbour, TARN_DOCK_TAB, 0);
    } else if (tool->place == TARN_PLACE_CENTER) {
        tarn_dock_place(shell->dock, tool->name, NULL, TARN_DOCK_TOP, 0.7f);
    } else if (tool->place == TARN_PLACE_LEFT) {
        tarn_dock_place(shell->dock, tool->name, NULL, TARN_DOCK_LEFT, 0.23f);
    } else if (tool->place == TARN_PLACE_RIGHT) {
        tarn_dock_place(shell->dock, tool->name, NULL, TARN_DOCK_RIGHT, 0.23f);
    } else {
        tarn_dock_place(shell->dock, tool->name, NULL, TARN_DOCK_BOTTOM, 0.28f);
    }
}

void tarn_shell_reset_layout(TarnShell *shell) {
    // Each place takes its share of all before it, so the right one runs the whole height.
    static const TarnToolPlace places[] = {TARN_PLACE_CENTER, TARN_PLACE_LEFT, TARN_PLACE_BOTTOM, TARN_PLACE_RIGHT,
                                           TARN_PLACE_FLOATING};
    tarn_dock_clear(shell->dock);
    for (size_t index = 0; index < TARN_COUNT(places); index++) {
        for (uint32_t position = 0; position < tools.count; position++) {
            const TarnTool *tool = tools.items[position];
            if (tool->place == places[index] && (!tool->starts_closed || tool->place != TARN_PLACE_FLOATING)) {
                tarn_shell_place_tool(shell, tool);
            }
        }
    }
    // The dock remembers where they were.
    for (uint32_t position = 0; position < tools.count; position++) {
        if (tools.items[position]->starts_closed) {
            tarn_dock_close(shell->dock, tools.items[position]->name);
        }
    }
    const char *center = open_tool_at(shell, TARN_PLACE_CENTER);
    if (center) {
        tarn_dock_show(shell->dock, center);
    }
}

void tarn_tool_show(TarnEditor *editor, const TarnTool *tool) {
    TarnShell *shell = tarn_shell(editor);
    if (tool->place == TARN_PLACE_FLOATING && !tarn_dock_is_open(shell->dock, tool->name)) {
        float_tool(shell, tool);
    }
    tarn_dock_show(shell->dock, tool->name);
    tarn_editor_touch(editor);
}

bool tarn_tool_is_visible(TarnEditor *editor, const TarnTool *tool) {
    return tarn_dock_is_visible(tarn_shell(editor)->dock, tool->name);
}

void tarn_shell_draw_dock(TarnShell *shell) {
    tarn_ui_begin_dock(shell->ui, shell->dock);
    for (uint32_t position = 0; position < tools.count; position++) {
        const TarnTool *tool = tools.items[position];
        TarnUiPanel panel = {
            .title = tool->title, .icon = tool->icon, .no_padding = tool->no_padding, .no_scroll = tool->no_scroll};
        if (tarn_ui_begin_panel(shell->ui, tool->name, panel)) {
            tool->draw(tarn_shell_tool_at(shell, position));
            shell->tools[position].drawn = true;
            tarn_ui_end_panel(shell->ui);
        }
    }
    tarn_ui_end_dock(shell->ui);
}
