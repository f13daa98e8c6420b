// The chosen scene's tree of nodes, with their cameras, lights, GPU instances and skins.
#include "import/gltf/gltf.h"

#include <string.h>

typedef struct Tree {
    TarnGltf *gltf;
    uint32_t *parents; // by a node's number in the file
    TARN_ARRAY(uint32_t) pending;
} Tree;

static const TarnJson *children_of(const TarnGltf *gltf, uint32_t node) {
    const TarnJson *children = tarn_json_member(tarn_json_at(gltf->nodes.json, node), "children");
    return tarn_json_is(children, TARN_JSON_ARRAY) ? children : NULL;
}

static void find_parents(Tree *tree) {
    TarnGltf *gltf = tree->gltf;
    for (uint32_t node = 0; node < gltf->nodes.count; node++) {
        const TarnJson *children =
            tarn_gltf_member(gltf, tarn_json_at(gltf->nodes.json, node), "children", TARN_JSON_ARRAY);
        TARN_JSON_EACH(item, children) {
            uint32_t child = tarn_gltf_index_of(gltf, item, gltf->nodes.count);
            if (child == TARN_NO_INDEX || tree->parents[child] != TARN_NO_INDEX) {
                tarn_gltf_fail(gltf, item, "node %u is a child twice over", child);
                return;
            }
            tree->parents[child] = node;
        }
    }
}

// Climbs from each node, leaving its mark on the way, until it meets a mark. Its own means a loop.
static void refuse_cycles(Tree *tree) {
    TarnGltf *gltf = tree->gltf;
    uint32_t *marks = TARN_ARENA_NEW(&gltf->arena, uint32_t, gltf->nodes.count);
    for (uint32_t start = 0; start < gltf->nodes.count; start++) {
        uint32_t node = start;
        for (; node != TARN_NO_INDEX && marks[node] == 0; node = tree->parents[node]) {
            marks[node] = start + 1;
        }
        if (node != TARN_NO_INDEX && marks[node] == start + 1) {
            tarn_gltf_fail(gltf, tarn_json_at(gltf->nodes.json, node), "node %u is its own ancestor: a cycle", node);
        }
    }
}

static const TarnDraftCamera *read_camera(TarnGltf *gltf, const TarnJson *json) {
    if (!json) {
        return NULL;
    }
    TarnDraftCamera *camera = TARN_ARENA_NEW(&gltf->arena, TarnDraftCamera, 1);
    camera->orthographic = tarn_text_equal(tarn_json_string(tarn_json_member(json, "type"), ""), "orthographic");
    const TarnJson *lens = tarn_json_member(json, camera->orthographic ? "orthographic" : "perspective");
    camera->fov = tarn_clamp(tarn_gltf_float(gltf, lens, "yfov", 1), tarn_radians(1), tarn_radians(179));
    camera->size = 2 * fabsf(tarn_gltf_float(gltf, lens, "ymag", 1));
    camera->near = tarn_gltf_float(gltf, lens, "znear", 0.1f);
    camera->far = tarn_gltf_float(gltf, lens, "zfar", 0);
    return camera;
}

static const TarnDraftLight *read_light(TarnGltf *gltf, const TarnJson *node) {
    static const char *const kinds[] = {"directional", "point", "spot"};
    const TarnJson *lights = tarn_json_member(tarn_gltf_extension(gltf->root, "KHR_lights_punctual"), "lights");
    const TarnJson *use = tarn_gltf_extension(node, "KHR_lights_punctual");
    const TarnJson *json = tarn_json_at(lights, tarn_gltf_index(gltf, use, "light", tarn_json_count(lights)));
    for (uint32_t kind = 0; json && kind < TARN_COUNT(kinds); kind++) {
        if (!tarn_text_equal(tarn_json_string(tarn_json_member(json, "type"), ""), kinds[kind])) {
            continue;
        }
        const TarnJson *spot = tarn_json_member(json, "spot");
        TarnDraftLight *light = TARN_ARENA_NEW(&gltf->arena, TarnDraftLight, 1);
        light->kind = kind;
        light->color = tarn_gltf_vec3(gltf, json, "color", (TarnVec3){1, 1, 1});
        light->intensity = tarn_max(tarn_gltf_float(gltf, json, "intensity", 1), 0);
        light->range = tarn_gltf_float(gltf, json, "range", 0);
        light->outer_angle = tarn_clamp(tarn_gltf_float(gltf, spot, "outerConeAngle", TARN_PI / 4), 0, TARN_PI / 2);
        light->inner_angle = tarn_clamp(tarn_gltf_float(gltf, spot, "innerConeAngle", 0), 0, light->outer_angle);
        return light;
    }
    if (json) {
        tarn_import_notice(gltf->import, "a light of an unknown type is left out");
    }
    return NULL;
}

static void read_transform(TarnGltf *gltf, const TarnJson *json, TarnModelNode *node) {
    TarnMat4 matrix;
    if (tarn_gltf_floats(gltf, json, "matrix", matrix.m, 16)) {
        if (!tarn_mat4_decompose(&matrix, &node->position, &node->rotation, &node->scale)) {
            tarn_import_notice(gltf->import, "node \"%s\" is sheared, and gets the nearest transform", node->name);
        }
        return;
    }
    float rotation[4] = {0, 0, 0, 1};
    tarn_gltf_floats(gltf, json, "rotation", rotation, 4);
    node->position = tarn_gltf_vec3(gltf, json, "translation", (TarnVec3){0});
    node->rotation = tarn_quat_normalize((TarnQuat){rotation[0], rotation[1], rotation[2], rotation[3]});
    node->scale = tarn_gltf_vec3(gltf, json, "scale", (TarnVec3){1, 1, 1});
}

static void read_mesh_use(TarnGltf *gltf, const TarnJson *json, TarnDraftNode *node) {
    const TarnMesh *mesh = &gltf->draft.meshes.items[node->mesh];
    float weights[TARN_MESH_MAX_MORPH_TARGETS];
    if (mesh->morph_target_count > 0 && tarn_gltf_floats(gltf, json, "weights", weights, mesh->morph_target_count)) {
        node->morph_weights = tarn_arena_copy(&gltf->arena, weights, mesh->morph_target_count * sizeof(float));
    }
    // Until the skins are read, this is a skin's number in the file.
    node->skin = tarn_gltf_index(gltf, mesh->skin ? json : NULL, "skin", gltf->skins.count);
    node->properties[1] = tarn_json_member(tarn_json_at(gltf->meshes.json, node->mesh), "extras");
}

static bool make_room(TarnGltf *gltf, const TarnJson *json, uint64_t count) {
    if (gltf->draft.nodes.count + count > TARN_MODEL_MAX_NODES) {
        return tarn_gltf_fail(gltf, json, "the model has more than the limit of %u nodes, with its GPU instances",
                              TARN_MODEL_MAX_NODES);
    }
    return !gltf->failed;
}

// Each becomes a child that takes the mesh over. The renderer joins them into one draw again.
static void add_gpu_instances(TarnGltf *gltf, const TarnJson *attributes, uint32_t place) {
    const TarnGltfAccessor *positions = tarn_gltf_attribute(gltf, attributes, "TRANSLATION", 3, 3);
    const TarnGltfAccessor *rotations = tarn_gltf_attribute(gltf, attributes, "ROTATION", 4, 4);
    const TarnGltfAccessor *scales = tarn_gltf_attribute(gltf, attributes, "SCALE", 3, 3);
    const TarnGltfAccessor *any =
        tarn_gltf_accessor(gltf, tarn_gltf_index_of(gltf, tarn_json_at(attributes, 0), gltf->accessors.count));
    if (!any || !make_room(gltf, attributes, any->count)) {
        return;
    }
    if ((positions && positions->count != any->count) || (rotations && rotations->count != any->count) ||
        (scales && scales->count != any->count)) {
        tarn_gltf_fail(gltf, attributes, "the attributes of the GPU instances differ in length");
        return;
    }
    TarnDraftNode owner = gltf->draft.nodes.items[place];
    gltf->draft.nodes.items[place].mesh = TARN_NO_INDEX;
    gltf->draft.nodes.items[place].skin = TARN_NO_INDEX;
    for (uint32_t index = 0; index < any->count; index++) {
        float values[3][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        const TarnGltfAccessor *sources[] = {positions, rotations, scales};
        for (size_t source = 0; source < TARN_COUNT(sources); source++) {
            if (sources[source]) {
                tarn_gltf_read_element(sources[source], index, values[source]);
            }
        }
        TarnDraftNode instance = {.mesh = owner.mesh, .skin = TARN_NO_INDEX, .morph_weights = owner.morph_weights};
        instance.node = (TarnModelNode){
            .name = tarn_arena_format(&gltf->arena, "Instance %u", index),
            .parent = place,
            .position = {values[0][0], values[0][1], values[0][2]},
            .rotation = tarn_quat_normalize((TarnQuat){values[1][0], values[1][1], values[1][2], values[1][3]}),
            .scale = {values[2][0], values[2][1], values[2][2]},
            .generated = true,
        };
        tarn_array_push(&gltf->draft.nodes, instance);
    }
}

static const char *default_name(const TarnGltf *gltf, const TarnDraftNode *node, uint32_t index, TarnArena *arena) {
    if (node->mesh != TARN_NO_INDEX) {
        return gltf->draft.meshes.items[node->mesh].name;
    }
    if (node->camera || node->light) {
        return node->camera ? "Camera" : "Light";
    }
    return tarn_arena_format(arena, "Node %u", index);
}

static void add_node(Tree *tree, uint32_t index) {
    TarnGltf *gltf = tree->gltf;
    const TarnJson *json = tarn_json_at(gltf->nodes.json, index);
    uint32_t parent = tree->parents[index];
    TarnDraftNode node = {
        .node.parent = parent == TARN_NO_INDEX ? TARN_NO_INDEX : gltf->node_places[parent],
        .mesh = tarn_gltf_index(gltf, json, "mesh", gltf->meshes.count),
        .skin = TARN_NO_INDEX,
        .properties = {tarn_json_member(json, "extras")},
        .hidden = !tarn_json_bool(tarn_json_member(tarn_gltf_extension(json, "KHR_node_visibility"), "visible"), true),
    };
    uint32_t camera = tarn_gltf_index(gltf, json, "camera", gltf->cameras.count);
    node.camera = read_camera(gltf, tarn_json_at(gltf->cameras.json, camera));
    node.light = read_light(gltf, json);
    node.node.name = tarn_gltf_name(json, default_name(gltf, &node, index, &gltf->arena));
    read_transform(gltf, json, &node.node);
    if (node.mesh != TARN_NO_INDEX) {
        read_mesh_use(gltf, json, &node);
    }
    gltf->node_places[index] = gltf->draft.nodes.count;
    tarn_array_push(&gltf->draft.nodes, node);
    const TarnJson *instancing = tarn_gltf_extension(json, "EXT_mesh_gpu_instancing");
    if (node.mesh != TARN_NO_INDEX && instancing) {
        add_gpu_instances(gltf, tarn_gltf_member(gltf, instancing, "attributes", TARN_JSON_OBJECT),
                          gltf->node_places[index]);
    }
}

// Adds the whole tree that a node is in, unless it is there, with each node's first child right after it.
static void add_tree(Tree *tree, uint32_t member) {
    TarnGltf *gltf = tree->gltf;
    if (member == TARN_NO_INDEX || gltf->node_places[member] != TARN_NO_INDEX) {
        return;
    }
    while (tree->parents[member] != TARN_NO_INDEX) {
        member = tree->parents[member];
    }
    tarn_array_push(&tree->pending, member);
    while (tree->pending.count > 0 && make_room(gltf, gltf->nodes.json, 1)) {
        uint32_t node = tree->pending.items[--tree->pending.count];
        add_node(tree, node);
        const TarnJson *children = children_of(gltf, node);
        for (uint32_t index = tarn_json_count(children); index > 0; index--) {
            tarn_array_push(&tree->pending, (uint32_t)tarn_json_number(tarn_json_at(children, index - 1), 0));
        }
    }
}

static uint32_t choose_scene(TarnGltf *gltf, const TarnJson *scenes) {
    const char *wanted = tarn_string_get(gltf->draft.settings->scene);
    uint32_t count = tarn_json_count(scenes);
    uint32_t numbered = TARN_NO_INDEX;
    for (uint32_t index = 0; wanted[0] && index < count; index++) {
        if (tarn_text_equal(tarn_gltf_name(tarn_json_at(scenes, index), ""), wanted)) {
            return index;
        }
        numbered = tarn_text_equal(tarn_arena_format(&gltf->arena, "%u", index), wanted) ? index : numbered;
    }
    if (numbered != TARN_NO_INDEX) {
        return numbered;
    }
    uint32_t chosen = tarn_gltf_index(gltf, gltf->root, "scene", count);
    chosen = chosen == TARN_NO_INDEX ? 0 : chosen;
    if (wanted[0]) {
        tarn_import_notice(gltf->import, "the file has no scene \"%s\", so its default one is taken", wanted);
    } else if (count > 1) {
        tarn_import_notice(gltf->import, "scene %u of the file's %u is taken; the setting \"scene\" picks another",
                           chosen, count);
    }
    return chosen;
}

static void add_scene(Tree *tree) {
    TarnGltf *gltf = tree->gltf;
    const TarnJson *scenes = tarn_gltf_member(gltf, gltf->root, "scenes", TARN_JSON_ARRAY);
    if (tarn_json_count(scenes) == 0) {
        for (uint32_t node = 0; node < gltf->nodes.count && !gltf->failed; node++) {
            add_tree(tree, tree->parents[node] == TARN_NO_INDEX ? node : TARN_NO_INDEX);
        }
        return;
    }
    const TarnJson *scene = tarn_json_at(scenes, choose_scene(gltf, scenes));
    const TarnJson *roots = tarn_gltf_member(gltf, scene, "nodes", TARN_JSON_ARRAY);
    TARN_JSON_EACH(root, roots) {
        add_tree(tree, tarn_gltf_index_of(gltf, root, gltf->nodes.count));
    }
}

// Some exporters leave the skeleton out of the scene, so its tree is added here.
static void add_skin(Tree *tree, const TarnJson *json) {
    TarnGltf *gltf = tree->gltf;
    const TarnJson *joints = tarn_gltf_member(gltf, json, "joints", TARN_JSON_ARRAY);
    const TarnGltfAccessor *matrices = tarn_gltf_attribute(gltf, json, "inverseBindMatrices", 16, 16);
    uint32_t count = tarn_json_count(joints);
    if (count == 0 || count > TARN_SKIN_MAX_JOINTS || (matrices && matrices->count < count)) {
        tarn_gltf_fail(gltf, json, "a skin must have from 1 to %u joints, and a matrix for each", TARN_SKIN_MAX_JOINTS);
        return;
    }
    uint32_t *nodes = TARN_ARENA_NEW(&gltf->draft.arena, uint32_t, count);
    TarnMat4 *inverse_binds = TARN_ARENA_NEW(&gltf->draft.arena, TarnMat4, count);
    for (uint32_t joint = 0; joint < count && !gltf->failed; joint++) {
        uint32_t node = tarn_gltf_index_of(gltf, tarn_json_at(joints, joint), gltf->nodes.count);
        add_tree(tree, node);
        nodes[joint] = gltf->failed ? 0 : gltf->node_places[node];
        inverse_binds[joint] = TARN_MAT4_IDENTITY;
        if (matrices) {
            tarn_gltf_read_element(matrices, joint, inverse_binds[joint].m);
        }
    }
    const char *name = tarn_draft_part_name(&gltf->draft, "skin", tarn_gltf_name(json, "Skin"));
    tarn_array_push(&gltf->draft.skins, (TarnSkin){name, count, nodes, inverse_binds, NULL});
}

static void add_skins(Tree *tree) {
    TarnGltf *gltf = tree->gltf;
    uint32_t *counts = TARN_ARENA_NEW(&gltf->arena, uint32_t, gltf->skins.count); // each one's place, plus one
    for (uint32_t index = 0; index < gltf->draft.nodes.count && !gltf->failed; index++) {
        uint32_t skin = gltf->draft.nodes.items[index].skin;
        if (skin == TARN_NO_INDEX) {
            continue;
        }
        if (counts[skin] == 0) {
            add_skin(tree, tarn_json_at(gltf->skins.json, skin));
            counts[skin] = gltf->draft.skins.count;
        }
        gltf->draft.nodes.items[index].skin = counts[skin] - 1;
    }
}

void tarn_gltf_read_nodes(TarnGltf *gltf) {
    Tree tree = {.gltf = gltf, .parents = TARN_ARENA_NEW(&gltf->arena, uint32_t, gltf->nodes.count)};
    gltf->node_places = TARN_ARENA_NEW(&gltf->arena, uint32_t, gltf->nodes.count);
    for (uint32_t node = 0; node < gltf->nodes.count; node++) {
        tree.parents[node] = TARN_NO_INDEX;
        gltf->node_places[node] = TARN_NO_INDEX;
    }
    find_parents(&tree);
    refuse_cycles(&tree);
    add_scene(&tree);
    add_skins(&tree);
    tarn_array_free(&tree.pending);
}
