// Merges the entities of two scenes: which exist, under which parent, and in what order.
#include "project/merge/merge_values.h"

#include <stdlib.h>

#define NONE UINT32_MAX

enum {
    BASE,
    OURS,
    THEIRS,
    SIDE_COUNT
};

typedef struct Node {
    TarnId id;
    const TarnOutlineEntity *sides[SIDE_COUNT];
    const TarnJson *json; // NULL while it is deleted
    uint32_t parent;
    uint32_t deleted_top;         // for one that one side deleted: the highest ancestor that went with it
    const struct Node *needed_by; // on such a top: the entity whose edit keeps the subtree
    uint32_t visit;
    uint32_t first_child;
    uint32_t next;
    uint64_t place; // orders it among its siblings
} Node;

typedef struct Tree {
    ValueMerge *merge;
    TARN_ARRAY(Node) nodes;
    TarnMap positions;
    TarnMap new_parents[SIDE_COUNT];
    TARN_ARRAY(Node *) scratch;
    uint32_t visits;
} Tree;

static uint32_t position_of(const Tree *tree, TarnId id) {
    const uint64_t *position = tarn_map_find(&tree->positions, id);
    return position ? (uint32_t)*position : NONE;
}

static const TarnJson *json_on(const Node *node, int side) {
    return node->sides[side] ? node->sides[side]->json : NULL;
}

static int keeping_side(const Node *node) {
    return node->sides[OURS] ? OURS : THEIRS;
}

static bool is_deleted_by_one(const Node *node) {
    return node->sides[BASE] && !node->sides[OURS] != !node->sides[THEIRS];
}

static const char *name_of(const Node *node) {
    return tarn_outline_name(node->sides[keeping_side(node)]);
}

static void speak_of(Tree *tree, const Node *node) {
    tree->merge->owner =
        tarn_arena_format(tree->merge->arena, "\"%s\" (%s)", name_of(node), tarn_id_text(node->id).text);
}

static TarnId parent_id(const Node *node) {
    TarnId id = {0};
    tarn_id_parse(tarn_json_string(tarn_json_member(node->json, "parent"), ""), &id);
    return id;
}

static const TarnJson *without_contested_removals(Tree *tree, const Node *node, int side) {
    int other = OURS + THEIRS - side;
    return tarn_merge_removals(tree->merge, &(InstanceSides){.id = node->id,
                                                             .is_ours = side == OURS,
                                                             .base = json_on(node, BASE),
                                                             .own = json_on(node, side),
                                                             .other = json_on(node, other),
                                                             .new_parents = &tree->new_parents[other]});
}

static void merge_fields(Tree *tree, Node *node) {
    if (node->sides[OURS] && node->sides[THEIRS]) {
        speak_of(tree, node);
        const TarnJson *ours = without_contested_removals(tree, node, OURS);
        const TarnJson *theirs = without_contested_removals(tree, node, THEIRS);
        node->json =
            tarn_merge_attach_conflicts(tree->merge, tarn_merge_value(tree->merge, json_on(node, BASE), ours, theirs));
    } else if (!node->sides[BASE]) {
        node->json = json_on(node, keeping_side(node));
    }
}

static Node *deleted_top_of(Tree *tree, Node *node) {
    tree->scratch.count = 0;
    while (node->deleted_top == NONE) {
        // For now its own top, which also ends the climb in a file whose parents form a cycle.
        node->deleted_top = (uint32_t)(node - tree->nodes.items);
        tarn_array_push(&tree->scratch, node);
        uint32_t above = position_of(tree, node->sides[keeping_side(node)]->parent);
        Node *parent = above == NONE ? node : &tree->nodes.items[above];
        node = is_deleted_by_one(parent) && keeping_side(parent) == keeping_side(node) ? parent : node;
    }
    for (uint32_t i = 0; i < tree->scratch.count; i++) {
        tree->scratch.items[i]->deleted_top = node->deleted_top;
    }
    return &tree->nodes.items[node->deleted_top];
}

// A deleted subtree comes back whole, so that choosing the other side loses none of it.
static void keep_what_is_needed(Tree *tree) {
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        Node *node = &tree->nodes.items[i];
        if (is_deleted_by_one(node) && !tarn_json_same(json_on(node, BASE), json_on(node, keeping_side(node)))) {
            deleted_top_of(tree, node)->needed_by = node;
        }
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < tree->nodes.count; i++) {
            Node *node = &tree->nodes.items[i];
            bool comes_back = !node->json && is_deleted_by_one(node) && deleted_top_of(tree, node)->needed_by;
            node->json = comes_back ? json_on(node, keeping_side(node)) : node->json;
            node->parent = position_of(tree, parent_id(node));
            if (node->parent == NONE) {
                continue;
            }
            Node *parent = &tree->nodes.items[node->parent];
            if (is_deleted_by_one(parent) && !deleted_top_of(tree, parent)->needed_by) {
                deleted_top_of(tree, parent)->needed_by = node;
                changed = true;
            }
        }
    }
    const TarnJson *kept = tarn_json_new_string(tree->merge->arena, "kept");
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        Node *node = &tree->nodes.items[i];
        if (!node->needed_by) {
            continue;
        }
        bool ours_keeps = keeping_side(node) == OURS;
        speak_of(tree, node);
        tarn_merge_conflict(tree->merge, ours_keeps ? kept : NULL, ours_keeps ? NULL : kept,
                            tarn_arena_format(tree->merge->arena, "%s deletes it, and %s %s \"%s\"",
                                              ours_keeps ? "theirs" : "ours", ours_keeps ? "ours" : "theirs",
                                              node->needed_by->sides[BASE] ? "edits" : "adds",
                                              name_of(node->needed_by)));
        node->json = tarn_merge_attach_conflicts(tree->merge, node->json);
    }
}

static bool has_their_parent_only(const Node *node) {
    return node->sides[OURS] && node->sides[THEIRS] && !tarn_id_equal(parent_id(node), node->sides[OURS]->parent);
}

// Takes back one of their reparents. Choosing theirs later must then also take back ours, so those are noted in "also".
static void break_cycle(Tree *tree, Node *start) {
    TarnArena *arena = tree->merge->arena;
    Node *chosen = start;
    const TarnJson *also = NULL;
    Node *node = start;
    do {
        chosen = has_their_parent_only(node) ? node : chosen;
        if (node->sides[THEIRS] && !tarn_id_equal(parent_id(node), node->sides[THEIRS]->parent)) {
            const TarnJson *parent = tarn_json_new_id(arena, node->sides[THEIRS]->parent);
            also = tarn_json_with(arena, also, tarn_id_text(node->id).text, parent ? parent : &(TarnJson){0});
        }
        node = &tree->nodes.items[node->parent];
    } while (node != start);
    TarnId parent = has_their_parent_only(chosen) ? chosen->sides[OURS]->parent : (TarnId){0};
    speak_of(tree, chosen);
    tarn_array_push(&tree->merge->path, *tarn_json_new_string(arena, "parent"));
    tarn_merge_conflict(tree->merge, tarn_json_new_id(arena, parent), tarn_json_member(chosen->json, "parent"),
                        tarn_arena_format(arena, "theirs moves it under \"%s\", which with our moves makes a cycle",
                                          name_of(&tree->nodes.items[chosen->parent])));
    tree->merge->path.count--;
    tree->merge->conflicts.items[0] = *tarn_json_with(arena, &tree->merge->conflicts.items[0], "also", also);
    chosen->json = tarn_merge_attach_conflicts(
        tree->merge, tarn_json_with(arena, chosen->json, "parent", tarn_json_new_id(arena, parent)));
    chosen->parent = position_of(tree, parent);
}

static bool break_cycles(Tree *tree) {
    bool found = false;
    uint32_t first_visit = tree->visits + 1;
    for (uint32_t start = 0; start < tree->nodes.count; start++) {
        uint32_t visit = ++tree->visits;
        uint32_t at = start;
        for (; at != NONE && tree->nodes.items[at].visit < first_visit; at = tree->nodes.items[at].parent) {
            tree->nodes.items[at].visit = visit;
        }
        if (at != NONE && tree->nodes.items[at].visit == visit) {
            break_cycle(tree, &tree->nodes.items[at]);
            found = true;
        }
    }
    return found;
}

// Null unless that side has it under the parent that it has now. The entities of a side lie in file order.
static const TarnOutlineEntity *sibling_on(const Node *node, int side) {
    return node->sides[side] && tarn_id_equal(node->sides[side]->parent, parent_id(node)) ? node->sides[side] : NULL;
}

static int compare_places(const void *a, const void *b) {
    uint64_t first = (*(Node *const *)a)->place;
    uint64_t second = (*(Node *const *)b)->place;
    return (first > second) - (first < second);
}

// Sorts the siblings as that side has them, and returns how many it has; the others come last.
static uint32_t sort_as(Node **siblings, uint32_t count, int side) {
    uint32_t present = 0;
    for (uint32_t i = 0; i < count; i++) {
        const TarnOutlineEntity *entity = sibling_on(siblings[i], side);
        siblings[i]->place = entity ? (uintptr_t)entity : UINT64_MAX - count + i;
        present += entity != NULL;
    }
    qsort(siblings, count, sizeof(Node *), compare_places);
    return present;
}

static bool has_reordered(Node **siblings, uint32_t count, int side) {
    uint32_t present = sort_as(siblings, count, side);
    const TarnOutlineEntity *previous = NULL;
    for (uint32_t i = 0; i < present; i++) {
        const TarnOutlineEntity *original = sibling_on(siblings[i], BASE);
        if (original && previous && original < previous) {
            return true;
        }
        previous = original ? original : previous;
    }
    return false;
}

// The side that reordered leads, and ours if both did. What only the other has follows the sibling that it follows
// there.
static void order_siblings(Node **siblings, uint32_t count) {
    int leading = !has_reordered(siblings, count, OURS) && has_reordered(siblings, count, THEIRS) ? THEIRS : OURS;
    int other = OURS + THEIRS - leading;
    // First each shared sibling learns how many of the leading side's come before the next shared one.
    uint32_t leading_count = sort_as(siblings, count, leading);
    uint32_t run_end = leading_count;
    for (uint32_t i = leading_count; i-- > 0;) {
        siblings[i]->visit = i;
        siblings[i]->next = run_end;
        run_end = sibling_on(siblings[i], other) ? i : run_end;
    }
    // What the other side added last stays last, wherever the sibling before it has gone.
    uint32_t appended = sort_as(siblings, count, other);
    while (appended > 0 && !sibling_on(siblings[appended - 1], leading)) {
        appended--;
    }
    for (uint32_t i = 0; i < count; i++) {
        bool is_leading = sibling_on(siblings[i], leading) != NULL;
        run_end = i == appended ? leading_count : run_end;
        siblings[i]->place = is_leading ? (uint64_t)siblings[i]->visit << 32 | UINT32_MAX : (uint64_t)run_end << 32 | i;
        run_end = is_leading ? siblings[i]->next : run_end;
    }
    qsort(siblings, count, sizeof(Node *), compare_places);
}

static void order_children(Tree *tree, uint32_t *first) {
    tree->scratch.count = 0;
    for (uint32_t child = *first; child != NONE; child = tree->nodes.items[child].next) {
        tarn_array_push(&tree->scratch, &tree->nodes.items[child]);
    }
    if (tree->scratch.count > 1) {
        order_siblings(tree->scratch.items, tree->scratch.count);
    }
    *first = NONE;
    for (uint32_t i = tree->scratch.count; i-- > 0;) {
        tree->scratch.items[i]->next = *first;
        *first = (uint32_t)(tree->scratch.items[i] - tree->nodes.items);
    }
}

static const TarnJson *list_in_order(Tree *tree) {
    Node *nodes = tree->nodes.items;
    uint32_t first_root = NONE;
    for (uint32_t i = tree->nodes.count; i-- > 0;) {
        nodes[i].parent = nodes[i].parent != NONE && nodes[nodes[i].parent].json ? nodes[i].parent : NONE;
        uint32_t *first = nodes[i].parent == NONE ? &first_root : &nodes[nodes[i].parent].first_child;
        nodes[i].next = nodes[i].json ? *first : NONE;
        *first = nodes[i].json ? i : *first;
    }
    order_children(tree, &first_root);
    TARN_ARRAY(TarnJson) listed = {0};
    for (uint32_t at = first_root; at != NONE;) {
        tarn_array_push(&listed, *nodes[at].json);
        order_children(tree, &nodes[at].first_child);
        if (nodes[at].first_child != NONE) {
            at = nodes[at].first_child;
            continue;
        }
        while (nodes[at].next == NONE && nodes[at].parent != NONE) {
            at = nodes[at].parent;
        }
        at = nodes[at].next;
    }
    const TarnJson *list = tarn_json_new(tree->merge->arena, TARN_JSON_ARRAY, listed.items, listed.count);
    tarn_array_free(&listed);
    return list;
}

const TarnJson *tarn_merge_entities(ValueMerge *merge, const TarnOutline *base, const TarnOutline *ours,
                                    const TarnOutline *theirs) {
    Tree tree = {.merge = merge};
    const TarnOutline *outlines[] = {base, ours, theirs};
    for (int side = OURS; side <= THEIRS; side++) {
        tarn_merge_find_new_parents(base, outlines[side], &tree.new_parents[side]);
        for (uint32_t i = 0; i < outlines[side]->entities.count; i++) {
            TarnId id = outlines[side]->entities.items[i].id;
            if (position_of(&tree, id) != NONE) {
                continue;
            }
            tarn_map_put(&tree.positions, id, tree.nodes.count);
            Node node = {
                .id = id,
                .sides = {tarn_outline_find(base, id), tarn_outline_find(ours, id), tarn_outline_find(theirs, id)},
                .deleted_top = NONE,
                .first_child = NONE};
            tarn_array_push(&tree.nodes, node);
        }
    }
    for (uint32_t i = 0; i < tree.nodes.count; i++) {
        merge_fields(&tree, &tree.nodes.items[i]);
    }
    keep_what_is_needed(&tree);
    while (break_cycles(&tree)) {
    }
    const TarnJson *list = list_in_order(&tree);
    tarn_array_free(&tree.nodes);
    tarn_array_free(&tree.scratch);
    tarn_map_free(&tree.positions);
    tarn_map_free(&tree.new_parents[OURS]);
    tarn_map_free(&tree.new_parents[THEIRS]);
    return list;
}
