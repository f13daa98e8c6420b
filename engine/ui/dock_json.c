// A dock's layout as JSON.
#include "ui/dock_tree.h"

#include "core/hash.h"

static const char *const side_names[] = {"tab", "left", "right", "top", "bottom"};

static void write_rect(TarnJsonWriter *writer, TarnRect rect) {
    if (!tarn_rect_is_empty(rect)) {
        tarn_json_write_floats(writer, "rect", (float[]){rect.x, rect.y, rect.width, rect.height}, 4);
    }
}

static void write_node(TarnJsonWriter *writer, const char *key, const DockNode *node) {
    tarn_json_begin_object(writer, key);
    if (node->children[0]) {
        tarn_json_write_string(writer, "split", node->stacked ? "vertical" : "horizontal");
        tarn_json_write_float(writer, "share", node->share);
        write_node(writer, "first", node->children[0]);
        write_node(writer, "second", node->children[1]);
    } else {
        tarn_json_keep_inline(writer);
        tarn_json_begin_array(writer, "tabs");
        for (uint32_t i = 0; i < node->panels.count; i++) {
            tarn_json_write_string(writer, NULL, node->panels.items[i]);
        }
        tarn_json_end_array(writer);
        tarn_json_write_integer(writer, "front", node->front);
        write_rect(writer, node->place);
    }
    tarn_json_end_object(writer);
}

void tarn_dock_write(const TarnDock *dock, TarnJsonWriter *writer, const char *key) {
    tarn_json_begin_object(writer, key);
    tarn_json_write_integer(writer, "version", TARN_DOCK_VERSION);
    if (dock->root) {
        write_node(writer, "root", dock->root);
    }
    tarn_json_begin_array(writer, "floating");
    for (uint32_t i = 0; i < dock->floating.count; i++) {
        write_node(writer, NULL, dock->floating.items[i]);
    }
    tarn_json_end_array(writer);
    tarn_json_begin_array(writer, "closed");
    for (uint32_t i = 0; i < dock->closed.count; i++) {
        const DockMemory *memory = &dock->closed.items[i];
        tarn_json_begin_object(writer, NULL);
        tarn_json_keep_inline(writer);
        tarn_json_write_string(writer, "panel", memory->panel);
        tarn_json_write_string(writer, "beside", memory->beside);
        tarn_json_write_integer(writer, "levels", memory->levels);
        tarn_json_write_string(writer, "side", side_names[memory->side]);
        tarn_json_write_float(writer, "share", memory->share);
        write_rect(writer, memory->place);
        tarn_json_end_object(writer);
    }
    tarn_json_end_array(writer);
    tarn_json_end_object(writer);
}

static float read_clamped(const TarnJson *value, double fallback, double least, double most) {
    return (float)fmax(fmin(tarn_json_number(value, fallback), most), least);
}

static TarnRect read_rect(const TarnJson *owner) {
    const TarnJson *rect = tarn_json_member(owner, "rect");
    return (TarnRect){read_clamped(tarn_json_at(rect, 0), 0, -1e5, 1e5),
                      read_clamped(tarn_json_at(rect, 1), 0, -1e5, 1e5), read_clamped(tarn_json_at(rect, 2), 0, 0, 1e5),
                      read_clamped(tarn_json_at(rect, 3), 0, 0, 1e5)};
}

static bool read_group(const TarnJson *json, DockNode *node, TarnMap *seen, TarnError *error) {
    const TarnJson *tabs = tarn_json_member(json, "tabs");
    if (!tarn_json_is(tabs, TARN_JSON_ARRAY) || tabs->count == 0) {
        return tarn_fail(error, "a group needs \"tabs\", a list of one or more panel names");
    }
    TARN_JSON_EACH(tab, tabs) {
        const char *name = tarn_json_string(tab, "");
        if (!name[0]) {
            return tarn_fail(error, "\"tabs\" holds something that is not a panel's name");
        }
        if (!tarn_map_put(seen, tarn_hash_text(name), 0)) {
            return tarn_fail(error, "the panel \"%s\" is there twice", name);
        }
        if (seen->count > DOCK_MAX_PANELS / 2) {
            return tarn_fail(error, "there are more than %d panels", DOCK_MAX_PANELS / 2);
        }
        tarn_array_push(&node->panels, tarn_text_copy(name));
    }
    node->front = (uint32_t)read_clamped(tarn_json_member(json, "front"), 0, 0, tabs->count - 1);
    return true;
}

// What it has read so far hangs from `node`, also when it fails.
static bool read_node(const TarnJson *json, DockNode *node, TarnMap *seen, TarnError *error) {
    const char *split = tarn_json_string(tarn_json_member(json, "split"), NULL);
    if (!split) {
        return read_group(json, node, seen, error);
    }
    node->stacked = tarn_text_equal(split, "vertical");
    if (!node->stacked && !tarn_text_equal(split, "horizontal")) {
        return tarn_fail(error, "\"split\" is \"%s\", not \"horizontal\" or \"vertical\"", split);
    }
    node->share = read_clamped(tarn_json_member(json, "share"), 0.5, 0.02, 0.98);
    for (int i = 0; i < 2; i++) {
        node->children[i] = TARN_NEW(DockNode);
        node->children[i]->parent = node;
        if (!read_node(tarn_json_member(json, i == 0 ? "first" : "second"), node->children[i], seen, error)) {
            return false;
        }
    }
    return true;
}

static void read_closed(TarnDock *dock, const TarnJson *json) {
    const char *panel = tarn_json_string(tarn_json_member(json, "panel"), NULL);
    const char *beside = tarn_json_string(tarn_json_member(json, "beside"), NULL);
    if (!panel || dock->closed.count == DOCK_MAX_PANELS) {
        return;
    }
    DockMemory memory = {.panel = tarn_text_copy(panel),
                         .beside = beside ? tarn_text_copy(beside) : NULL,
                         .levels = (uint32_t)read_clamped(tarn_json_member(json, "levels"), 0, 0, DOCK_MAX_PANELS),
                         .share = read_clamped(tarn_json_member(json, "share"), 0.5, 0, 1),
                         .place = read_rect(json)};
    for (size_t i = 0; i < TARN_COUNT(side_names); i++) {
        if (tarn_text_equal(side_names[i], tarn_json_string(tarn_json_member(json, "side"), NULL))) {
            memory.side = (TarnDockSide)i;
        }
    }
    tarn_array_push(&dock->closed, memory);
}

static bool read_layout(TarnDock *dock, const TarnJson *json, TarnMap *seen, TarnError *error) {
    int64_t version = 0;
    if (!tarn_json_integer(tarn_json_member(json, "version"), &version) || version < 1) {
        return tarn_fail(error, "it has no \"version\"");
    }
    if (version > TARN_DOCK_VERSION) {
        return tarn_fail(error, "it has version %lld, and this Tarn reads up to %d", (long long)version,
                         TARN_DOCK_VERSION);
    }
    const TarnJson *root = tarn_json_member(json, "root");
    dock->root = root ? TARN_NEW(DockNode) : NULL;
    if (root && !read_node(root, dock->root, seen, error)) {
        return false;
    }
    const TarnJson *floating = tarn_json_member(json, "floating");
    TARN_JSON_EACH(item, floating) {
        DockNode *group = TARN_NEW(DockNode);
        group->place = read_rect(item);
        tarn_array_push(&dock->floating, group);
        if (!read_group(item, group, seen, error)) {
            return false;
        }
    }
    const TarnJson *closed = tarn_json_member(json, "closed");
    TARN_JSON_EACH(item, closed) {
        read_closed(dock, item);
    }
    return true;
}

bool tarn_dock_read(TarnDock *dock, const TarnJson *json, TarnError *error) {
    TarnDock *read = tarn_dock_create();
    TarnMap seen = {0};
    bool succeeded = read_layout(read, json, &seen, error) || tarn_fail_within(error, "panel layout");
    if (succeeded) {
        TarnDock before = *dock;
        dock->root = read->root;
        dock->maximized = NULL;
        dock->floating = read->floating;
        dock->closed = read->closed;
        dock->revision++;
        read->root = before.root;
        read->floating = before.floating;
        read->closed = before.closed;
    }
    tarn_map_free(&seen);
    tarn_dock_destroy(read);
    return succeeded;
}
