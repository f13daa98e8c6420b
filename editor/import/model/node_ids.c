// A node's id is a hash of its path of names. The import's memory lists the nodes as they were last time, so that one
// which was renamed or moved can be recognised, and keep its id and with it the overrides in every scene.
#include "import/model/draft.h"

#include <string.h>

#define MEMORY_VERSION 1
#define AMBIGUOUS UINT64_MAX

// What a node can be recognised by.
typedef enum Trait {
    TRAIT_PATH,       // the names from the root down
    TRAIT_EXACT_PATH, // the same, with each name's place among siblings of that name
    TRAIT_NAME,
    TRAIT_SHAPE, // its mesh's vertices; null without a mesh
    TRAIT_PLACE, // its local transform
    TRAIT_PARENT,
    TRAIT_COUNT
} Trait;

typedef struct Node {
    TarnId id;
    uint32_t parent;
    TarnId traits[TRAIT_COUNT];
    bool matched;
} Node;

typedef TARN_ARRAY(Node) NodeList;

#define WITH(trait) (1U << TRAIT_##trait)

// Surest first. Each matches only what is unique, both among the old nodes and among the new, of those still left.
static const uint32_t rules[] = {
    WITH(PATH),
    WITH(PATH) | WITH(SHAPE) | WITH(PLACE),
    WITH(PATH) | WITH(SHAPE),
    WITH(EXACT_PATH),
    WITH(NAME),
    WITH(PARENT) | WITH(NAME),
    WITH(PARENT) | WITH(SHAPE) | WITH(PLACE),
    WITH(PARENT) | WITH(SHAPE),
    WITH(SHAPE),
};

// Null if the rule cannot tell this node. `parent` is null for a root.
static TarnId rule_key(uint32_t rule, const Node *node, TarnId parent) {
    if ((rule & WITH(SHAPE)) && !(rule & WITH(PLACE)) && tarn_id_is_null(node->traits[TRAIT_SHAPE])) {
        return (TarnId){0};
    }
    TarnId key = tarn_number_key(rule);
    for (uint32_t trait = 0; trait < TRAIT_COUNT; trait++) {
        if (rule & (1U << trait)) {
            key = tarn_hash_pair(key, trait == TRAIT_PARENT ? parent : node->traits[trait]);
        }
    }
    return key;
}

static TarnId parent_id(const NodeList *nodes, const Node *node) {
    return node->parent == TARN_NO_INDEX ? (TarnId){0} : nodes->items[node->parent].id;
}

static TarnId parent_place(const Node *node) {
    return tarn_number_key(node->parent);
}

static void note_key(TarnMap *map, TarnId key, uint32_t index) {
    tarn_map_put(map, key, tarn_map_find(map, key) ? AMBIGUOUS : index);
}

static void apply_rule(uint32_t rule, NodeList *old, NodeList *fresh) {
    TarnMap old_keys = {0};
    TarnMap fresh_keys = {0};
    for (uint32_t index = 0; index < old->count; index++) {
        if (!old->items[index].matched) {
            note_key(&old_keys, rule_key(rule, &old->items[index], parent_id(old, &old->items[index])), index);
        }
    }
    for (uint32_t index = 0; index < fresh->count; index++) {
        if (!fresh->items[index].matched) {
            note_key(&fresh_keys, rule_key(rule, &fresh->items[index], parent_place(&fresh->items[index])), index);
        }
    }
    // Parents come first, so one that is recognised here helps its children in the same pass.
    for (uint32_t index = 0; index < fresh->count && old_keys.count > 0; index++) {
        Node *node = &fresh->items[index];
        bool parent_known = node->parent == TARN_NO_INDEX || fresh->items[node->parent].matched;
        if (node->matched || ((rule & WITH(PARENT)) && !parent_known)) {
            continue;
        }
        const uint64_t *alone = tarn_map_find(&fresh_keys, rule_key(rule, node, parent_place(node)));
        const uint64_t *before = tarn_map_find(&old_keys, rule_key(rule, node, parent_id(fresh, node)));
        if (alone && before && *alone != AMBIGUOUS && *before != AMBIGUOUS) {
            node->id = old->items[*before].id;
            node->matched = true;
            old->items[*before].matched = true;
        }
    }
    tarn_map_free(&old_keys);
    tarn_map_free(&fresh_keys);
}

static void derive_paths(NodeList *nodes) {
    TarnMap repeats = {0};
    for (uint32_t index = 0; index < nodes->count; index++) {
        Node *node = &nodes->items[index];
        Node above = node->parent == TARN_NO_INDEX ? (Node){0} : nodes->items[node->parent];
        TarnId exact = tarn_hash_pair(above.traits[TRAIT_EXACT_PATH], node->traits[TRAIT_NAME]);
        const uint64_t *earlier = tarn_map_find(&repeats, exact);
        uint64_t repeat = earlier ? *earlier + 1 : 0;
        tarn_map_put(&repeats, exact, repeat);
        node->traits[TRAIT_PATH] = tarn_hash_pair(above.traits[TRAIT_PATH], node->traits[TRAIT_NAME]);
        node->traits[TRAIT_EXACT_PATH] = tarn_hash_pair(exact, tarn_number_key(repeat));
    }
    tarn_map_free(&repeats);
}

// Short enough to keep a .meta file readable, and never null.
static TarnId short_hash(TarnId hash) {
    return (TarnId){0, (hash.low & UINT32_MAX) | 1};
}

static TarnId remembered_hash(const TarnJson *node, const char *key) {
    int64_t hash = 0;
    return (TarnId){0, tarn_json_integer(tarn_json_member(node, key), &hash) ? (uint64_t)hash : 0};
}

// A memory that was damaged, in a merge perhaps, gives what it still can.
static NodeList read_memory(const char *text) {
    NodeList nodes = {0};
    TarnJsonDocument document;
    if (!text || !tarn_json_parse(&document, "memory", text, strlen(text), NULL)) {
        return nodes;
    }
    TarnMap places = {0};
    const TarnJson *list = tarn_json_member(document.root, "nodes");
    TARN_JSON_EACH(item, list) {
        Node node = {0};
        TarnId parent = {0};
        if (!tarn_id_parse(tarn_json_string(tarn_json_member(item, "id"), ""), &node.id) || tarn_id_is_null(node.id) ||
            tarn_map_find(&places, node.id)) {
            continue;
        }
        tarn_id_parse(tarn_json_string(tarn_json_member(item, "parent"), ""), &parent);
        const uint64_t *above = tarn_map_find(&places, parent);
        node.parent = above ? (uint32_t)*above : TARN_NO_INDEX;
        node.traits[TRAIT_NAME] = tarn_hash_text(tarn_json_string(tarn_json_member(item, "name"), ""));
        node.traits[TRAIT_SHAPE] = remembered_hash(item, "shape");
        node.traits[TRAIT_PLACE] = remembered_hash(item, "place");
        tarn_map_put(&places, node.id, nodes.count);
        tarn_array_push(&nodes, node);
    }
    tarn_map_free(&places);
    tarn_json_free(&document);
    derive_paths(&nodes);
    return nodes;
}

// A sum, so that the order in which the mesh was optimised plays no part.
static TarnId shape_hash(const TarnMesh *mesh) {
    TarnId sum = {0};
    for (uint32_t index = 0; index < mesh->vertex_count; index++) {
        sum.low += tarn_hash_bytes(&mesh->vertices[index].position, sizeof(TarnVec3)).low;
    }
    return short_hash(sum);
}

static NodeList describe_draft(TarnDraft *draft) {
    TarnId *shapes = TARN_ARENA_NEW(&draft->scratch, TarnId, draft->meshes.count);
    for (uint32_t index = 0; index < draft->meshes.count; index++) {
        shapes[index] = shape_hash(&draft->meshes.items[index]);
    }
    NodeList nodes = {0};
    for (uint32_t index = 0; index < draft->nodes.count; index++) {
        const TarnDraftNode *source = &draft->nodes.items[index];
        TarnMat4 place = tarn_mat4_compose(source->node.position, source->node.rotation, source->node.scale);
        Node node = {.parent = source->node.parent};
        node.traits[TRAIT_NAME] = tarn_hash_text(source->node.name);
        node.traits[TRAIT_SHAPE] = source->mesh == TARN_NO_INDEX ? (TarnId){0} : shapes[source->mesh];
        node.traits[TRAIT_PLACE] = short_hash(tarn_hash_bytes(&place, sizeof place));
        tarn_array_push(&nodes, node);
    }
    derive_paths(&nodes);
    return nodes;
}

static void name_new_nodes(NodeList *nodes) {
    TarnMap taken = {0};
    for (uint32_t index = 0; index < nodes->count; index++) {
        tarn_map_put(&taken, nodes->items[index].id, 0);
    }
    for (uint32_t index = 0; index < nodes->count; index++) {
        Node *node = &nodes->items[index];
        if (node->matched) {
            continue;
        }
        // A node that once had this path may still hold its hash.
        node->id = node->traits[TRAIT_EXACT_PATH];
        while (!tarn_map_put(&taken, node->id, 0)) {
            node->id = tarn_hash_pair(node->id, node->id);
        }
    }
    tarn_map_free(&taken);
}

static void write_memory(TarnDraft *draft, const NodeList *nodes) {
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_integer(&writer, "version", MEMORY_VERSION);
    tarn_json_begin_array(&writer, "nodes");
    for (uint32_t index = 0; index < nodes->count; index++) {
        const Node *node = &nodes->items[index];
        tarn_json_begin_object(&writer, NULL);
        tarn_json_write_string(&writer, "name", draft->nodes.items[index].node.name);
        tarn_json_write_id(&writer, "id", node->id);
        if (node->parent != TARN_NO_INDEX) {
            tarn_json_write_id(&writer, "parent", parent_id(nodes, node));
        }
        if (!tarn_id_is_null(node->traits[TRAIT_SHAPE])) {
            tarn_json_write_integer(&writer, "shape", (int64_t)node->traits[TRAIT_SHAPE].low);
        }
        tarn_json_write_integer(&writer, "place", (int64_t)node->traits[TRAIT_PLACE].low);
        tarn_json_end_object(&writer);
    }
    tarn_json_end_array(&writer);
    tarn_json_end_object(&writer);
    tarn_buffer_free(&draft->import->memory);
    draft->import->memory = writer.text;
}

void tarn_draft_assign_node_ids(TarnDraft *draft) {
    NodeList old = read_memory(draft->import->old_memory);
    NodeList fresh = describe_draft(draft);
    for (size_t rule = 0; old.count > 0 && rule < TARN_COUNT(rules); rule++) {
        apply_rule(rules[rule], &old, &fresh);
    }
    name_new_nodes(&fresh);
    for (uint32_t index = 0; index < fresh.count; index++) {
        draft->nodes.items[index].node.id = fresh.items[index].id;
    }
    write_memory(draft, &fresh);
    tarn_array_free(&old);
    tarn_array_free(&fresh);
}
