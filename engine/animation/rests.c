// A model knows its pose at rest, but a keyed field's rest is whatever it held when a clip began to move it.
#include "animation/rig.h"

#include <string.h>

static void mark_touched(TarnRig *rig) {
    const TarnMachine *machine = rig->machine;
    tarn_array_reserve(&rig->touched, machine->slots.count);
    memset(rig->touched.items, 0, machine->slots.count * sizeof(bool));
    for (uint32_t i = 0; i < rig->samples.count; i++) {
        const TarnSample *sample = &rig->samples.items[i];
        for (uint32_t j = 0; sample->clip->keyed && j < sample->clip->track_count; j++) {
            uint32_t slot = sample->clip->tracks[j].slot;
            rig->touched.items[slot] |= machine->layers[sample->layer].moves[machine->slots.items[slot].bone];
        }
    }
}

// Brings the field's rest to position `at`, where it mostly is already. False if the entity lacks the field.
static bool place_rest(const TarnRig *rig, const TarnWorld *world, const TarnFieldSlot *field, TarnRests *rests,
                       uint32_t at) {
    TarnRest fresh = {.field = field->key};
    TarnEntity entity = rig->bones.items[rig->machine->slots.items[field->slot].bone];
    if (field->field.component ? !tarn_component_has(world, entity, field->field.component)
                               : tarn_entity_is_null(entity)) {
        return false;
    }
    uint32_t found = at;
    while (found < rests->count && rests->items[found].field != field->key) {
        found++;
    }
    if (found == rests->count) {
        tarn_keyed_field_read(&field->field, world, rig->entity, entity, &fresh.value);
        tarn_array_push(rests, fresh);
    }
    TarnRest other = rests->items[at];
    rests->items[at] = rests->items[found];
    rests->items[found] = other;
    return true;
}

void tarn_rests_cut(TarnRests *rests, uint32_t count) {
    while (rests->count > count) {
        tarn_string_set(&rests->items[--rests->count].value.text, NULL);
    }
}

void tarn_rig_keep_rests(TarnRig *rig, const TarnWorld *world, TarnRests *rests) {
    const TarnMachine *machine = rig->machine;
    rig->moved.count = 0;
    if (machine->fields.count > 0) {
        tarn_rig_bind(rig, world);
        mark_touched(rig);
    }
    for (uint32_t i = 0; i < machine->fields.count; i++) {
        const TarnFieldSlot *field = &machine->fields.items[i];
        if (rig->touched.items[field->slot] && place_rest(rig, world, field, rests, rig->moved.count)) {
            TarnMovedField moved = {field, rests->items[rig->moved.count].value};
            tarn_array_push(&rig->moved, moved);
        }
    }
    tarn_rests_cut(rests, rig->moved.count);
}

void tarn_rig_apply_fields(const TarnRig *rig, TarnWorld *world) {
    for (const TarnMovedField *moved = rig->moved.items; moved && moved < rig->moved.items + rig->moved.count;
         moved++) {
        const TarnSlot *slot = &rig->machine->slots.items[moved->slot->slot];
        const float *pose = rig->pose.items + slot->offset;
        TarnKeyedValue value = moved->rest;
        if (!slot->is_choice) {
            memcpy(&value.numbers, pose, slot->width * sizeof(float));
        } else if (pose[0] > 0) {
            const TarnKey *key = rig->machine->choices.items[(uint32_t)pose[0] - 1];
            value = (TarnKeyedValue){.text = key->text, .asset = key->asset};
        }
        tarn_keyed_field_write(&moved->slot->field, world, rig->entity, rig->bones.items[slot->bone], &value);
    }
}
