// The module. Input is part of the stream and not of the simulated state, so it is saved but never hashed.
#include "input/state.h"

#include "core/bytes.h"

static void *create_input(TarnWorld *world) {
    Input *input = TARN_NEW(Input);
    input->world = world;
    input->state.view_size = (TarnVec2){1280, 720};
    return input;
}

static void destroy_input(void *state) {
    Input *input = state;
    tarn_input_free_actions(input);
    tarn_map_free(&input->warned);
    tarn_array_free(&input->queue);
    tarn_array_free(&input->received);
    tarn_buffer_free(&input->frame_text);
    tarn_buffer_free(&input->step_text);
    tarn_buffer_free(&input->waiting_text);
    tarn_free(input);
}

static void save_input(void *state, TarnBuffer *bytes) {
    const Input *input = state;
    TARN_WRITE_BYTES(bytes, input->state);
    tarn_bytes_write_text(bytes, tarn_buffer_text(&input->waiting_text));
    TARN_WRITE_BYTES(bytes, input->actions.count);
    for (uint32_t i = 0; i < input->actions.count; i++) {
        const Action *action = &input->actions.items[i];
        TARN_WRITE_BYTES(bytes, action->signal);
        TARN_WRITE_BYTES(bytes, action->forced);
        TARN_WRITE_BYTES(bytes, action->next_forced);
        TARN_WRITE_BYTES(bytes, action->bound.bindings.count);
        for (uint32_t j = 0; j < action->bound.bindings.count; j++) {
            tarn_bytes_write_text(bytes, tarn_string_get(action->bound.bindings.items[j].control));
            TARN_WRITE_BYTES(bytes, action->bound.bindings.items[j].scale);
        }
    }
}

static void restore_action(Input *input, Action *action, TarnByteReader *reader) {
    TARN_READ_BYTES(reader, action->signal);
    TARN_READ_BYTES(reader, action->forced);
    TARN_READ_BYTES(reader, action->next_forced);
    uint32_t count;
    TARN_READ_BYTES(reader, count);
    TarnBinding bindings[TARN_MAX_BINDINGS];
    reader->failed |= count > TARN_MAX_BINDINGS;
    for (uint32_t i = 0; i < count && !reader->failed; i++) {
        bindings[i].control.text = tarn_bytes_read_text(reader);
        TARN_READ_BYTES(reader, bindings[i].scale);
    }
    // Only the map's own bindings can be faulty.
    const char *name = action->original.name.text;
    if (reader->failed || !tarn_input_bind(input->world, name, bindings, count, NULL)) {
        tarn_input_reset_bindings(input->world, name);
    }
}

static bool restore_input(void *state, const char *bytes, size_t size, TarnError *error) {
    Input *input = state;
    TarnByteReader reader = {.next = bytes, .left = size};
    TARN_READ_BYTES(&reader, input->state);
    tarn_buffer_resize(&input->waiting_text, 0);
    tarn_buffer_append_text(&input->waiting_text, tarn_bytes_read_text(&reader));
    uint32_t count;
    TARN_READ_BYTES(&reader, count);
    reader.failed |= count != input->actions.count;
    for (uint32_t i = 0; i < count && !reader.failed; i++) {
        restore_action(input, &input->actions.items[i], &reader);
    }
    input->queue.count = 0;
    input->received.count = 0;
    return !reader.failed || tarn_fail(error, "the saved input is cut short, or is of another input map");
}

static void before_step(void *state) {
    Input *input = state;
    tarn_input_begin_step(input);
    input->in_step = true;
    input->step_wants_text = false;
}

static void after_step(void *state) {
    Input *input = state;
    input->in_step = false;
}

const TarnModule tarn_input_module = {
    .name = "input",
    .create = create_input,
    .destroy = destroy_input,
    .save = save_input,
    .restore = restore_input,
    .before_step = before_step,
    .after_step = after_step,
};
