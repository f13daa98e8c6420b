#include "fixture.h"

// Mesh 0 is the usual triangle, and mesh 1 a larger one.
static const Cooked *export_again(const Cooked *before, const char *nodes) {
    Builder *builder = triangle_builder();
    FLOATS(builder, 3, 0, 0, 0, 2, 0, 0, 0, 2, 0);
    const char *members = test_format("'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]},"
                                      "{'primitives':[{'attributes':{'POSITION':1}}]}],'nodes':[%s]",
                                      nodes);
    const Cooked *cooked =
        try_cook("a.glb", glb_file(builder, members), NULL, before ? before->import.memory.data : NULL);
    assert_true(cooked->succeeded);
    return cooked;
}

static bool same_id(const Cooked *before, const char *old_name, const Cooked *after, const char *new_name) {
    return tarn_id_equal(find_node(before->model, old_name)->id, find_node(after->model, new_name)->id);
}

#define HOUSE "{'name':'House','children':[1,2]},{'name':'Door','mesh':0},{'name':'Roof','mesh':1}"

TEST(node_ids_come_from_their_paths_and_not_from_their_order) {
    const Cooked *first = export_again(NULL, HOUSE);
    const Cooked *second = export_again(NULL, "{'name':'Roof'},{'name':'New'},{'name':'House','children':[1,0]}");
    assert_true(same_id(first, "Roof", second, "Roof"));
    assert_false(same_id(first, "Door", second, "New"));
}

TEST(renamed_and_moved_nodes_keep_their_ids) {
    const Cooked *first = export_again(NULL, HOUSE);
    const Cooked *renamed = export_again(
        first, "{'name':'Home','children':[1,2]},{'name':'Gate','mesh':0,'scale':[2,2,2]},{'name':'Roof','mesh':1}");
    assert_true(same_id(first, "House", renamed, "Home"));
    assert_true(same_id(first, "Door", renamed, "Gate"));
    assert_true(same_id(first, "Roof", renamed, "Roof"));
    const Cooked *moved =
        export_again(renamed, "{'name':'Home'},{'name':'Gate','mesh':0,'children':[2]},{'name':'Top','mesh':1}");
    assert_true(same_id(first, "Door", moved, "Gate"));
    assert_true(same_id(first, "Roof", moved, "Top"));
}

TEST(a_new_node_takes_neither_a_removed_nor_a_renamed_nodes_id) {
    const Cooked *first = export_again(NULL, HOUSE);
    const Cooked *swapped =
        export_again(first, "{'name':'House','children':[1,2]},{'name':'Lamp'},{'name':'Roof','mesh':1}");
    assert_false(same_id(first, "Door", swapped, "Lamp"));
    const Cooked *renamed = export_again(first, "{'name':'House','children':[1]},{'name':'Gate','mesh':0}");
    const Cooked *both =
        export_again(renamed, "{'name':'House','children':[1,2]},{'name':'Gate','mesh':0},{'name':'Door'}");
    assert_true(same_id(first, "Door", both, "Gate"));
    assert_false(same_id(both, "Door", both, "Gate"));
}

TEST(siblings_of_one_name_keep_their_ids_when_another_comes_before_them) {
    const char *posts = "{'name':'Post','translation':[1,0,0]},{'name':'Post','translation':[2,0,0]}";
    const Cooked *first = export_again(NULL, posts);
    const Cooked *second = export_again(first, test_format("{'name':'Post'},%s", posts));
    for (uint32_t index = 0; index < 2; index++) {
        assert_true(tarn_id_equal(first->model->nodes[index].id, second->model->nodes[index + 1].id));
        assert_false(tarn_id_equal(first->model->nodes[index].id, second->model->nodes[0].id));
    }
}

TEST(cooking_again_with_the_new_memory_changes_nothing) {
    const char *nodes = "{'name':'Home','children':[1,2,3]},{'name':'Gate','mesh':0},{'name':'X'},{'name':'X'}";
    const Cooked *second = export_again(export_again(NULL, HOUSE), nodes);
    const Cooked *third = export_again(second, nodes);
    assert_string_equal(third->import.memory.data, second->import.memory.data);
    assert_string_equal(third->model->prefab_json, second->model->prefab_json);
}
