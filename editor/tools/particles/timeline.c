// The time of the preview: playing, looping and scrubbing.
#include "ecs/value.h"
#include "tools/curves/graph.h"
#include "tools/particles/particle_tool.h"

#define SHORTEST_LENGTH 0.5f
// Going to a moment simulates all before it.
#define LONGEST_LENGTH 30.0f
#define TRACK_HEIGHT 34.0f
#define TRACK_MARGIN 12.0f

static float longest_life(const TarnEmitter *emitter) {
    return tarn_max(emitter->lifetime.x, emitter->lifetime.y);
}

// When it gives off the last particle of its first cycle.
static float last_birth(const TarnEmitter *emitter) {
    float last = emitter->loop || emitter->rate > 0 ? emitter->duration : 0;
    for (uint32_t i = 0; i < emitter->bursts.count; i++) {
        last = tarn_max(last, tarn_min(emitter->bursts.items[i].time, emitter->duration));
    }
    return emitter->delay + last;
}

float tarn_effect_length(const TarnEffect *effect) {
    float length = SHORTEST_LENGTH;
    for (uint32_t i = 0; i < effect->emitters.count; i++) {
        length = tarn_max(length, last_birth(&effect->emitters.items[i]) + longest_life(&effect->emitters.items[i]));
    }
    return tarn_min(length, LONGEST_LENGTH);
}

static bool is_endless(const TarnEffect *effect) {
    bool endless = true;
    for (uint32_t i = 0; i < effect->emitters.count; i++) {
        endless &= effect->emitters.items[i].loop;
    }
    return endless;
}

void tarn_particle_tool_follow(TarnToolContext *context, const TarnEffect *effect, double seconds) {
    TarnParticleTool *tool = context->state;
    const TarnParticleToolSettings *settings = context->settings;
    TarnWorld *world = tarn_preview_world(tool->preview);
    TarnHasher hasher = {0};
    uint64_t version = tarn_particles_version(world, tool->entity);
    tarn_hasher_add(&hasher, &version, sizeof(version));
    tarn_hasher_add(&hasher, &settings->hidden, sizeof(settings->hidden));
    TarnId key = tarn_hasher_finish(&hasher);

    float length = tarn_effect_length(effect);
    float step = (float)seconds * settings->speed;
    float time = settings->paused ? tarn_min(settings->time, length) : tool->time + step;
    bool starts_again = !tarn_id_equal(key, tool->run_key) || (settings->paused && time != tool->time);
    if (time > length && !is_endless(effect)) {
        time = fmodf(time, length);
        starts_again = true;
    } else if (time >= 2 * length) {
        // An endless one goes on without a seam; only its clock goes back.
        time = length + fmodf(time, length);
    }
    if (starts_again) {
        tarn_particles_seek(world, tool->entity, time, settings->hidden);
    } else if (!settings->paused && step > 0) {
        tarn_particles_step(world, tool->entity, step, settings->hidden);
    } else {
        return;
    }
    tool->time = time;
    tool->run_key = key;
    tarn_preview_touch(tool->preview);
}

static float shown_time(const TarnParticleTool *tool, float length) {
    return tool->time > length ? fmodf(tool->time, length) : tool->time;
}

static void draw_span(TarnUi *ui, TarnRect track, float length, const TarnEmitter *emitter) {
    TarnDrawList *list = tarn_ui_draw_list(ui);
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    float scale = track.width / length;
    float start = track.x + emitter->delay * scale;
    float born = track.x + last_birth(emitter) * scale;
    float y = track.y + track.height - 11;
    tarn_draw_rect(list, (TarnRect){start, y, born - start + longest_life(emitter) * scale, 6}, 3,
                   tarn_rgba_fade(theme->accent, 0.4f));
    if (emitter->rate > 0) {
        tarn_draw_rect(list, (TarnRect){start, y, emitter->loop ? track.x + track.width - start : born - start, 6}, 3,
                       theme->accent_text);
    }
    for (uint32_t i = 0; i < emitter->bursts.count; i++) {
        tarn_draw_circle(list, (TarnVec2){start + emitter->bursts.items[i].time * scale, y + 3}, 4, theme->warning);
    }
}

static void draw_track(TarnToolContext *context, const TarnEffect *effect, float length) {
    TarnUi *ui = context->ui;
    TarnParticleTool *tool = context->state;
    TarnParticleToolSettings *settings = context->settings;
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    TarnDrawList *list = tarn_ui_draw_list(ui);
    tarn_ui_next_height(ui, TRACK_HEIGHT);
    TarnUiArea area = tarn_ui_area(ui, "track", "timeline", 0);
    TarnRect track = tarn_rect_inset(area.rect, TRACK_MARGIN, 0);
    track.width = tarn_max(track.width, 1);
    if (area.held[TARN_UI_LEFT]) {
        settings->paused = true;
        settings->time = roundf(tarn_clamp((area.pointer.x - track.x) / track.width, 0, 1) * length * 1000) / 1000;
        tarn_particle_tool_follow(context, effect, 0);
    }
    tarn_draw_rect(list, area.rect, theme->radius, theme->field);
    tarn_draw_push_clip(list, area.rect);
    float step = tarn_graph_step(length, track.width, 40);
    for (int i = 0; (float)i * step <= length; i++) {
        float x = track.x + track.width * (float)i * step / length;
        tarn_draw_rect(list, (TarnRect){x, track.y, 1, track.height}, 0, tarn_rgba_fade(theme->text_dim, 0.15f));
        tarn_ui_draw_text(ui, (TarnRect){x + 3, track.y + 2, 40, 14},
                          tarn_fixed_text((float)i * step, step < 0.1f ? 2 : step < 1).text,
                          (TarnUiLabel){.size = 10, .dim = true});
    }
    if (settings->emitter < effect->emitters.count) {
        draw_span(ui, track, length, &effect->emitters.items[settings->emitter]);
    }
    tarn_draw_rect(list,
                   (TarnRect){track.x + track.width * shown_time(tool, length) / length - 1, track.y, 2, track.height},
                   0, theme->text);
    tarn_draw_pop_clip(list);
}

void tarn_particle_tool_draw_timeline(TarnToolContext *context, const TarnEffect *effect) {
    TarnUi *ui = context->ui;
    TarnParticleTool *tool = context->state;
    TarnParticleToolSettings *settings = context->settings;
    float length = tarn_effect_length(effect);
    tarn_ui_push_id(ui, "timeline");
    tarn_ui_begin_column(ui);
    tarn_ui_set_padding(ui, 6, 6);
    draw_track(context, effect, length);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 4);
    if (tarn_ui_icon_button(ui, "play", settings->paused ? TARN_ICON_PLAY : TARN_ICON_PAUSE,
                            settings->paused ? "Play" : "Pause")) {
        settings->paused = !settings->paused;
        settings->time = tool->time = shown_time(tool, length);
    }
    if (tarn_ui_icon_button(ui, "restart", TARN_ICON_RESET, "Start again")) {
        settings->paused = false;
        tool->time = 0;
        tool->run_key = (TarnId){0};
    }
    tarn_ui_next_width(ui, 62);
    tarn_ui_float(ui, "speed", &settings->speed,
                  (TarnUiNumberOptions){.min = 0.05, .max = 4, .step = 0.01, .unit = "×"});
    tarn_ui_tooltip(ui, "How fast the preview plays");
    tarn_ui_styled_label(ui, "time", tarn_ui_format(ui, "%s s", tarn_fixed_text(shown_time(tool, length), 2).text),
                         (TarnUiLabel){.dim = true});
    tarn_ui_space(ui, TARN_UI_FILL);
    uint32_t count = tarn_particles_count(tarn_preview_world(tool->preview), tool->entity);
    tarn_ui_label(ui, "count", tarn_ui_format(ui, "%u particle%s", count, count == 1 ? "" : "s"));
    tarn_ui_end_row(ui);
    tarn_ui_end_column(ui);
    tarn_ui_pop_id(ui);
}
