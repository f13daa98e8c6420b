// Primitives of all modes, with their attributes, skin weights and morph targets.
#include "import/gltf/gltf.h"

#include <string.h>

#define MAX_INFLUENCE_SETS 4

typedef enum Mode {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_TRIANGLE_FAN
} Mode;

typedef struct Reader {
    TarnGltf *gltf;
    const TarnJson *json;
    const TarnJson *attributes;
    const char *mesh_name;
    uint32_t element_count;   // in each attribute
    const uint32_t *elements; // the one that each vertex comes from
    TarnDraftPrimitive *primitive;
} Reader;

typedef struct Influence {
    uint16_t joint;
    float weight;
} Influence;

static uint64_t listed_count(Mode mode, uint64_t count) {
    switch (mode) {
    case MODE_POINTS:
        return count;
    case MODE_LINES:
        return count - count % 2;
    case MODE_LINE_LOOP:
        return count < 2 ? 0 : count * 2;
    case MODE_LINE_STRIP:
        return count < 2 ? 0 : (count - 1) * 2;
    case MODE_TRIANGLES:
        return count - count % 3;
    default:
        return count < 3 ? 0 : (count - 2) * 3;
    }
}

// Which of a strip's, fan's or loop's `count` corners stands at this place in the plain list.
static uint32_t listed_corner(Mode mode, uint32_t place, uint32_t count) {
    uint32_t triangle = place / 3;
    uint32_t corner = place % 3;
    switch (mode) {
    case MODE_LINE_LOOP:
    case MODE_LINE_STRIP:
        return (place / 2 + place % 2) % count;
    case MODE_TRIANGLE_STRIP:
        return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
    case MODE_TRIANGLE_FAN:
        return corner == 2 ? 0 : triangle + 1 + corner;
    default:
        return place;
    }
}

static bool read_indices(Reader *reader) {
    TarnGltf *gltf = reader->gltf;
    TarnDraftPrimitive *primitive = reader->primitive;
    const TarnGltfAccessor *indices = tarn_gltf_attribute(gltf, reader->json, "indices", 1, 1);
    Mode mode = tarn_gltf_whole(gltf, reader->json, "mode", MODE_TRIANGLES);
    if (mode > MODE_TRIANGLE_FAN || (indices && indices->component == TARN_GLTF_FLOAT)) {
        return tarn_gltf_fail(gltf, reader->json, "mesh \"%s\" has an unknown mode, or indices that are not whole",
                              reader->mesh_name);
    }
    uint32_t count = indices ? indices->count : reader->element_count;
    primitive->topology = mode == MODE_POINTS ? TARN_TOPOLOGY_POINTS : TARN_TOPOLOGY_LINES;
    primitive->topology = mode >= MODE_TRIANGLES ? TARN_TOPOLOGY_TRIANGLES : primitive->topology;
    primitive->indices = tarn_gltf_allocate(gltf, &gltf->draft.scratch, listed_count(mode, count), sizeof(uint32_t));
    if (!primitive->indices) {
        return false;
    }
    primitive->index_count = (uint32_t)listed_count(mode, count);
    for (uint32_t place = 0; place < primitive->index_count; place++) {
        uint32_t corner = listed_corner(mode, place, count);
        primitive->indices[place] = indices ? tarn_gltf_read_index(indices, corner) : corner;
        if (primitive->indices[place] >= reader->element_count) {
            return tarn_gltf_fail(gltf, reader->json, "mesh \"%s\" has the index %u, but only %u vertices",
                                  reader->mesh_name, primitive->indices[place], reader->element_count);
        }
    }
    return true;
}

// Primitives may share one long list of vertices, so each takes only those that it uses.
static void choose_elements(Reader *reader) {
    TarnGltf *gltf = reader->gltf;
    TarnDraftPrimitive *primitive = reader->primitive;
    if (gltf->vertex_places.count < reader->element_count) {
        tarn_array_reserve(&gltf->vertex_places, reader->element_count);
        gltf->vertex_places.count = gltf->vertex_places.capacity;
        memset(gltf->vertex_places.items, 0, gltf->vertex_places.count * sizeof(uint32_t));
    }
    uint32_t *places = gltf->vertex_places.items;
    uint32_t *elements = TARN_ARENA_NEW(&gltf->draft.scratch, uint32_t, primitive->index_count);
    for (uint32_t index = 0; index < primitive->index_count; index++) {
        uint32_t element = primitive->indices[index];
        if (places[element] == 0) {
            elements[primitive->vertex_count++] = element;
            places[element] = primitive->vertex_count;
        }
        primitive->indices[index] = places[element] - 1;
    }
    for (uint32_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
        places[elements[vertex]] = 0;
    }
    reader->elements = elements;
}

static const TarnGltfAccessor *find_attribute(const Reader *reader, const TarnJson *object, const char *key,
                                              uint32_t least, uint32_t most) {
    const TarnGltfAccessor *accessor = tarn_gltf_attribute(reader->gltf, object, key, least, most);
    if (accessor && accessor->count < reader->element_count) {
        tarn_gltf_fail(reader->gltf, tarn_json_member(object, key), "mesh \"%s\" has %u positions, but %u of \"%s\"",
                       reader->mesh_name, reader->element_count, accessor->count, key);
        return NULL;
    }
    return accessor;
}

// Copies an attribute into one member of each of the records that lie `stride` apart. False if there is none.
static bool copy_attribute(const Reader *reader, const TarnJson *object, const char *key, uint32_t width,
                           void *first_member, size_t stride) {
    const TarnGltfAccessor *accessor = find_attribute(reader, object, key, width, width);
    for (uint32_t vertex = 0; accessor && vertex < reader->primitive->vertex_count; vertex++) {
        float values[4];
        tarn_gltf_read_element(accessor, reader->elements[vertex], values);
        memcpy((char *)first_member + vertex * stride, values, width * sizeof(float));
    }
    return accessor != NULL;
}

static uint16_t to_fraction(float value) {
    return (uint16_t)(tarn_clamp(value, 0, 1) * UINT16_MAX + 0.5f);
}

static void read_vertices(const Reader *reader) {
    TarnDraftPrimitive *primitive = reader->primitive;
    TarnVertex *vertices = primitive->vertices;
    const TarnJson *attributes = reader->attributes;
    copy_attribute(reader, attributes, "POSITION", 3, &vertices->position, sizeof *vertices);
    primitive->has_normals = copy_attribute(reader, attributes, "NORMAL", 3, &vertices->normal, sizeof *vertices);
    primitive->has_tangents = primitive->has_normals &&
                              copy_attribute(reader, attributes, "TANGENT", 4, &vertices->tangent, sizeof *vertices);
    copy_attribute(reader, attributes, "TEXCOORD_0", 2, &vertices->uv[0], sizeof *vertices);
    copy_attribute(reader, attributes, "TEXCOORD_1", 2, &vertices->uv[1], sizeof *vertices);
    const TarnGltfAccessor *colors = find_attribute(reader, attributes, "COLOR_0", 3, 4);
    for (uint32_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
        float color[4] = {1, 1, 1, 1};
        if (colors) {
            tarn_gltf_read_element(colors, reader->elements[vertex], color);
        }
        for (int channel = 0; channel < 4; channel++) {
            vertices[vertex].color[channel] = to_fraction(color[channel]);
        }
    }
}

// Keeps the list in order, strongest first. Returns whether something with weight fell off its end.
static bool add_influence(Influence strongest[4], float joint, float weight) {
    if (!(weight > 0 && weight < 1e30f)) {
        return false;
    }
    Influence carried = {(uint16_t)tarn_clamp(joint, 0, UINT16_MAX), weight};
    for (int place = 0; place < 4; place++) {
        if (carried.weight > strongest[place].weight) {
            Influence displaced = strongest[place];
            strongest[place] = carried;
            carried = displaced;
        }
    }
    return carried.weight > 0;
}

static TarnVertexSkin pack_influences(const Influence strongest[4]) {
    float total = strongest[0].weight + strongest[1].weight + strongest[2].weight + strongest[3].weight;
    TarnVertexSkin skin = {.joints = {strongest[0].joint}, .weights = {UINT16_MAX}};
    for (int place = 1; place < 4 && total > 0; place++) {
        skin.joints[place] = strongest[place].joint;
        skin.weights[place] = to_fraction(strongest[place].weight / total);
        skin.weights[0] -= skin.weights[place];
    }
    return skin;
}

static void read_skin(const Reader *reader) {
    TarnGltf *gltf = reader->gltf;
    TarnDraftPrimitive *primitive = reader->primitive;
    const TarnGltfAccessor *joints[MAX_INFLUENCE_SETS];
    const TarnGltfAccessor *weights[MAX_INFLUENCE_SETS];
    uint32_t sets = 0;
    for (; sets < MAX_INFLUENCE_SETS; sets++) {
        TarnArena *scratch = &gltf->draft.scratch;
        joints[sets] = find_attribute(reader, reader->attributes, tarn_arena_format(scratch, "JOINTS_%u", sets), 4, 4);
        weights[sets] =
            find_attribute(reader, reader->attributes, tarn_arena_format(scratch, "WEIGHTS_%u", sets), 4, 4);
        if (!joints[sets] || !weights[sets]) {
            break;
        }
    }
    if (sets == 0) {
        return;
    }
    primitive->skin = tarn_gltf_allocate(gltf, &gltf->draft.scratch, primitive->vertex_count, sizeof(TarnVertexSkin));
    bool dropped = false;
    for (uint32_t vertex = 0; primitive->skin && vertex < primitive->vertex_count; vertex++) {
        Influence strongest[4] = {0};
        for (uint32_t set = 0; set < sets; set++) {
            float joint[4];
            float weight[4];
            tarn_gltf_read_element(joints[set], reader->elements[vertex], joint);
            tarn_gltf_read_element(weights[set], reader->elements[vertex], weight);
            for (int part = 0; part < 4; part++) {
                dropped |= add_influence(strongest, joint[part], weight[part]);
            }
        }
        primitive->skin[vertex] = pack_influences(strongest);
    }
    if (dropped) {
        tarn_import_notice(gltf->import, "mesh \"%s\" has vertices with more than four joints; the strongest are kept",
                           reader->mesh_name);
    }
}

static void read_morph_targets(const Reader *reader) {
    TarnGltf *gltf = reader->gltf;
    TarnDraftPrimitive *primitive = reader->primitive;
    const TarnJson *targets = tarn_gltf_member(gltf, reader->json, "targets", TARN_JSON_ARRAY);
    size_t stride = primitive->target_count * sizeof(TarnMorphDelta);
    primitive->deltas = tarn_gltf_allocate(gltf, &gltf->draft.scratch, primitive->vertex_count, stride);
    for (uint32_t index = 0; primitive->deltas && index < tarn_json_count(targets); index++) {
        const TarnJson *target = tarn_json_at(targets, index);
        TarnMorphDelta *first = primitive->deltas + index;
        copy_attribute(reader, target, "POSITION", 3, &first->position, stride);
        copy_attribute(reader, primitive->has_normals ? target : NULL, "NORMAL", 3, &first->normal, stride);
        copy_attribute(reader, primitive->has_tangents ? target : NULL, "TANGENT", 3, &first->tangent, stride);
        if (tarn_json_member(target, "COLOR_0") || tarn_json_member(target, "TEXCOORD_0")) {
            tarn_import_notice(gltf->import, "mesh \"%s\" morphs its colours or texture coordinates, which is ignored",
                               reader->mesh_name);
        }
    }
}

// False for one with nothing to draw, as after a fault.
static bool read_primitive(TarnGltf *gltf, const TarnJson *json, const char *mesh_name, TarnDraftPrimitive *primitive) {
    Reader reader = {.gltf = gltf, .json = json, .mesh_name = mesh_name, .primitive = primitive};
    reader.attributes = tarn_gltf_member(gltf, json, "attributes", TARN_JSON_OBJECT);
    const TarnGltfAccessor *positions = tarn_gltf_attribute(gltf, reader.attributes, "POSITION", 3, 3);
    if (!positions) {
        tarn_import_notice(gltf->import, "mesh \"%s\" has a primitive with no positions, which is left out", mesh_name);
        return false;
    }
    reader.element_count = positions->count;
    if (positions->count > TARN_MODEL_MAX_VERTICES) {
        return tarn_gltf_fail(gltf, json, "mesh \"%s\" has %u vertices, and the limit is %u; split it", mesh_name,
                              positions->count, TARN_MODEL_MAX_VERTICES);
    }
    if (!read_indices(&reader) || primitive->index_count == 0) {
        return false;
    }
    choose_elements(&reader);
    primitive->vertices = tarn_gltf_allocate(gltf, &gltf->draft.scratch, primitive->vertex_count, sizeof(TarnVertex));
    if (!primitive->vertices) {
        return false;
    }
    read_vertices(&reader);
    read_skin(&reader);
    read_morph_targets(&reader);
    uint32_t material = tarn_gltf_index(gltf, json, "material", gltf->materials.count);
    primitive->material = material == TARN_NO_INDEX ? tarn_gltf_default_material(gltf) : material;
    return !gltf->failed;
}

static void describe_targets(TarnGltf *gltf, const TarnJson *json, const TarnJson *primitives, TarnDraftMesh *mesh) {
    TARN_JSON_EACH(primitive, primitives) {
        uint32_t count = tarn_json_count(tarn_json_member(primitive, "targets"));
        mesh->target_count = count > mesh->target_count ? count : mesh->target_count;
    }
    if (mesh->target_count > TARN_MESH_MAX_MORPH_TARGETS) {
        tarn_gltf_fail(gltf, json, "mesh \"%s\" has %u morph targets, and the limit is %u", mesh->name,
                       mesh->target_count, TARN_MESH_MAX_MORPH_TARGETS);
        return;
    }
    float weights[TARN_MESH_MAX_MORPH_TARGETS] = {0};
    tarn_gltf_floats(gltf, mesh->target_count > 0 ? json : NULL, "weights", weights, mesh->target_count);
    const TarnJson *names = tarn_json_member(tarn_json_member(json, "extras"), "targetNames");
    mesh->targets = TARN_ARENA_NEW(&gltf->draft.arena, TarnMorphTarget, mesh->target_count);
    for (uint32_t index = 0; index < mesh->target_count; index++) {
        const char *name = tarn_json_string(tarn_json_at(names, index), NULL);
        mesh->targets[index].name = name ? name : tarn_arena_format(&gltf->draft.arena, "Target %u", index);
        mesh->targets[index].default_weight = weights[index];
    }
}

// A mesh with no name takes that of the first node that shows it, which outlasts a new export better than its number.
static const char **name_meshes(TarnGltf *gltf) {
    const char **names = TARN_ARENA_NEW(&gltf->arena, const char *, gltf->meshes.count);
    TARN_JSON_EACH(node, gltf->nodes.json) {
        uint32_t mesh = tarn_gltf_index(gltf, node, "mesh", gltf->meshes.count);
        if (mesh != TARN_NO_INDEX && !names[mesh]) {
            names[mesh] = tarn_gltf_name(node, NULL);
        }
    }
    for (uint32_t index = 0; index < gltf->meshes.count; index++) {
        names[index] = tarn_gltf_name(tarn_json_at(gltf->meshes.json, index), names[index] ? names[index] : "Mesh");
    }
    return names;
}

void tarn_gltf_read_meshes(TarnGltf *gltf) {
    const char **names = name_meshes(gltf);
    for (uint32_t index = 0; index < gltf->meshes.count && !gltf->failed; index++) {
        const TarnJson *json = tarn_json_at(gltf->meshes.json, index);
        const TarnJson *primitives = tarn_gltf_member(gltf, json, "primitives", TARN_JSON_ARRAY);
        TarnDraftMesh mesh = {.name = names[index]};
        mesh.primitives = TARN_ARENA_NEW(&gltf->draft.scratch, TarnDraftPrimitive, tarn_json_count(primitives));
        describe_targets(gltf, json, primitives, &mesh);
        TARN_JSON_EACH(item, primitives) {
            TarnDraftPrimitive primitive = {.target_count = mesh.target_count};
            if (!gltf->failed && read_primitive(gltf, item, mesh.name, &primitive)) {
                mesh.primitives[mesh.primitive_count++] = primitive;
            }
        }
        tarn_gltf_check(gltf, !gltf->failed && tarn_draft_add_mesh(&gltf->draft, &mesh, gltf->error));
    }
}
