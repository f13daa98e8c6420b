// The stored particle effect and gradient.
#include "particles/effects.h"
#include "samples.h"

static const void *stored(TarnEditor *editor, const char *name, const TarnAssetType *type) {
    copy_sample(name, test_format("project/assets/%s", name));
    test_do(editor, "asset.refresh", "{}");
    TarnError error;
    const void *value =
        tarn_asset_require(tarn_editor_assets(editor), tarn_asset_ref(test_format("assets/%s", name)), type, &error);
    assert_ok(value != NULL);
    return value;
}

TEST(a_stored_particle_effect_opens_with_its_bursts_curves_and_defaults) {
    const TarnEffect *effect = stored(test_editor("empty"), "splash.particles.json", &tarn_particles_type);
    assert_int_equal(effect->emitters.count, 2);
    const TarnEmitter *drops = &effect->emitters.items[0];
    assert_int_equal(drops->bursts.items[0].count, 40);
    assert_true(drops->shape == TARN_EMIT_HEMISPHERE && drops->facing == TARN_FACE_VELOCITY && !drops->loop);
    assert_near(tarn_curve_at(&drops->size_over_life, 0.5f), 0.75, 1e-6);
    assert_near(tarn_gradient_at(&drops->color_over_life, 0.25f).a, 0.75, 1e-6);

    // The file leaves these out, so they are part of the format.
    const TarnEmitter *plain = &effect->emitters.items[1];
    assert_true(plain->loop && plain->rate == 20 && plain->duration == 1 && plain->max_particles == 10000);
    assert_true(plain->lifetime.y == 1 && plain->speed.y == 1 && plain->size.y == 0.2f && plain->softness == 0.1f);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);
}

TEST(a_stored_gradient_opens) {
    const TarnGradient *gradient = stored(test_editor("empty"), "ice.gradient.json", &tarn_gradient_type);
    assert_near(tarn_gradient_at(gradient, 0.4f).g, 0.6, 1e-6);
    assert_near(tarn_gradient_at(gradient, 1).a, 0, 0);
}
