#include "stage.h"

TarnEditor *stage_open(const char *emitters) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "scene.new", "{'path': 'scenes/stage.scene.json', 'discard': true}");
    test_do(editor, "entity.create",
            "{'name': 'Eye', 'components': {'Transform': {'position': [0, 0, 5]}, 'Camera': {'projection': "
            "'orthographic', 'size': 4}, "
            "'Environment': {'sky': 'color', 'sky_color': [0, 0, 0, 1], 'ambient': [0, 0, 0, 1], 'ambient_occlusion': "
            "0, 'bloom': 0, 'tone_map': 'none', 'quality': 'low'}}}");
    test_do(editor, "asset.create_particles", "{'path': 'assets/test.particles.json', 'fields': {'emitters': [%s]}}",
            test_quoted(emitters));
    test_do(editor, "entity.create",
            "{'name': 'Source', 'components': {'ParticleEmitter': {'effect': 'assets/test.particles.json'}}}");
    return editor;
}

void stage_change(TarnEditor *editor, const char *emitters) {
    test_do(editor, "asset.set", "{'asset': 'assets/test.particles.json', 'fields': {'emitters': [%s]}}",
            test_quoted(emitters));
    test_do(editor, "asset.refresh", "{}");
}

void stage_set(TarnEditor *editor, const char *type, const char *fields) {
    test_do(editor, "component.set", "{'entities': ['/Source'], 'type': '%s', 'fields': {%s}}", type,
            test_quoted(fields));
}

void stage_play(TarnEditor *editor, int steps) {
    if (tarn_editor_mode(editor) == TARN_MODE_EDIT) {
        test_do(editor, "play.start", "{'paused': true}");
    }
    for (int i = 0; i < steps; i++) {
        tarn_world_step(tarn_editor_world(editor));
    }
}

TarnEntity stage_source(TarnEditor *editor) {
    return tarn_entity_find(tarn_editor_world(editor), "/Source", NULL);
}

uint32_t stage_count(TarnEditor *editor) {
    return tarn_particles_count(tarn_editor_world(editor), TARN_NO_ENTITY);
}

const TarnSwarm *stage_swarm(TarnEditor *editor, uint32_t emitter) {
    return &tarn_effects_refresh(tarn_editor_world(editor))->playing.items[0].swarms.items[emitter];
}
