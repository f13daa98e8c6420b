#include "samples.h"

#include <tarn/tarn.h>

TEST(a_stored_animation_clip_plays_as_it_did) {
    TarnEditor *editor = sample_editor();
    copy_sample("swing.animation.json", "project/assets/swing.animation.json");
    test_do(editor, "asset.refresh", "{}");
    assert_string_equal(
        test_at(test_do(editor, "animation.get", "{'asset': 'assets/swing.animation.json'}"), "events.0.name")->string,
        "creak");
    test_do(editor, "play.start", "{'paused': true}");
    TarnWorld *world = tarn_editor_world(editor);
    TarnError error;
    assert_ok(tarn_animation_sample(world, tarn_entity_find(world, "/Boat", NULL),
                                    tarn_asset_ref("assets/swing.animation.json"), 0.5f, &error));
    assert_near(tarn_get(world, tarn_entity_find(world, "/Boat/Hull", NULL), TarnTransform)->position.y, 1.5, 1e-6);
}
