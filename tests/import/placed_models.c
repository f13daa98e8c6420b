// Models through the editor's commands: placed, exported again, and with their materials extracted.
#include "fixture.h"

#include "asset/art_types.h"
#include "support/editor/session.h"

#include <tarn/hierarchy.h>
#include <tarn/properties.h>

static TarnEditor *editor_with(const char *name, Bytes source) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "asset.import", "{'source':'%s'}", write_bytes(name, source));
    return editor;
}

static Bytes house(const char *nodes) {
    return glb_file(triangle_builder(), test_format(TRIANGLE_MESH ",'nodes':[%s]", nodes));
}

TEST(a_placed_model_follows_a_new_export_and_keeps_its_overrides_and_settings) {
    TarnEditor *editor = editor_with("house.glb", house("{'name':'Door','mesh':0,'translation':[1,0,0]}"));
    test_do(editor, "asset.configure", "{'asset':'assets/house.glb','settings':{'scale':2}}");
    test_do(editor, "prefab.instantiate", "{'asset':'assets/house.glb','name':'House'}");
    test_do(editor, "component.set", "{'entities':['/House/Door'],'type':'Transform','fields':{'scale':[3,3,3]}}");
    test_do(editor, "scene.save", "{}");

    write_bytes("project/assets/house.glb", house("{'name':'Chimney'},{'name':'Gate','mesh':0,'translation':[4,0,0]}"));
    test_do(editor, "asset.refresh", "{}");
    tarn_editor_update(editor, 0);
    for (int opening = 0; opening < 2; opening++) {
        const TarnJson *gate = test_do(editor, "entity.get", "{'entity':'/House/Gate'}");
        assert_near(number_at(gate, "components.Transform.scale.0"), 3, 0);
        assert_near(number_at(gate, "components.Transform.position.0"), 8, 0);
        assert_int_equal(tarn_json_count(test_at(test_do(editor, "entity.get", "{'entity':'/House'}"), "children")), 2);
        editor = opening == 0 ? test_editor_reopen(editor) : editor;
    }
}

TEST(everything_that_a_model_writes_is_a_component_that_the_engine_knows) {
    TarnEditor *editor = editor_with("rich.glb", rich_glb());
    Bytes lit = house("{'name':'Wall-col','mesh':0},{'name':'Zone-colonly'},{'extensions':{'KHR_lights_punctual':"
                      "{'light':0}}}],'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot'}]}},'skins':[");
    test_do(editor, "asset.import", "{'source':'%s'}", write_bytes("lit.glb", lit));
    test_do(editor, "prefab.instantiate", "{'asset':'assets/rich.glb','name':'Rich'}");
    test_do(editor, "prefab.instantiate", "{'asset':'assets/lit.glb','name':'Lit'}");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);

    const TarnJson *hero = test_do(editor, "entity.get", "{'entity':'/Rich/Hero'}");
    const TarnJson *head = test_do(editor, "entity.get", "{'entity':'/Rich/Hip/Head'}");
    assert_string_equal(test_at(hero, "components.MeshRenderer.joints.1")->string, test_at(head, "id")->string);
    assert_string_equal(test_at(hero, "components.MeshRenderer.skin.path")->string, "assets/rich.glb");
    assert_near(number_at(head, "components.Camera.fov"), 1, 0);
    const TarnJson *wall = test_do(editor, "entity.get", "{'entity':'/Lit/Wall-col'}");
    assert_string_equal(test_at(wall, "components.Collider.mesh.part")->string, "mesh/Tri");
    test_at(test_do(editor, "entity.get", "{'entity':'/Lit/Light'}"), "components.SpotLight.outer_angle");

    TarnId id = {0};
    assert_true(tarn_id_parse(test_at(hero, "id")->string, &id));
    TarnWorld *world = tarn_editor_world(editor);
    assert_near(tarn_entity_property(world, tarn_entity_by_id(world, id), "lives")->number, 3, 0);
    assert_null(tarn_entity_property(world, tarn_entity_by_id(world, id), "coins"));
}

static TarnAssetRef body_material(TarnEditor *editor) {
    TarnError error = {0};
    test_do(editor, "asset.refresh", "{}");
    const TarnMesh *mesh = tarn_asset_require(tarn_editor_assets(editor), tarn_asset_ref("assets/rich.glb#mesh/Body"),
                                              &tarn_mesh_type, &error);
    assert_ok(mesh != NULL);
    return mesh ? mesh->materials[0] : (TarnAssetRef){0};
}

TEST(an_extracted_material_finds_its_texture_and_outlasts_a_new_export) {
    TarnEditor *editor = editor_with("rich.glb", rich_glb());
    assert_string_equal(body_material(editor).part, "material/Cloth");
    const TarnJson *result = test_do(editor, "asset.extract_materials", "{'asset':'assets/rich.glb'}");
    const char *path = test_at(result, "materials.0.path")->string;
    TarnError error = {0};
    TarnAssets *assets = tarn_editor_assets(editor);
    const TarnMaterial *material = tarn_asset_require(assets, body_material(editor), &tarn_material_type, &error);
    assert_ok(material && tarn_asset_require(assets, material->base_color_map.texture, &tarn_texture_type, &error));

    write_bytes("project/assets/rich.glb",
                glb_file(triangle_builder(), "'materials':[{'name':'New'},{'name':'Cloth'}],'meshes':[{'name':'Body',"
                                             "'primitives':[{'material':1,'attributes':{'POSITION':0}}]}]"));
    assert_string_equal(body_material(editor).path, path);
}

TEST(files_that_a_model_names_in_another_letter_case_come_along) {
    write_bytes("Maps/Brick.PNG", solid_png(2, 9, 9, 9));
    write_bytes("Wall.MTL", text_bytes("newmtl Brick\nmap_Kd maps\\brick.png\n"));
    TarnEditor *editor =
        editor_with("wall.obj", text_bytes("mtllib wall.mtl\nusemtl Brick\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    assert_contains(test_json_text(test_do(editor, "asset.info", "{'asset':'assets/wall.obj'}")), "texture/brick");
    test_do(editor, "asset.info", "{'asset':'assets/Maps/Brick.PNG'}");
}
