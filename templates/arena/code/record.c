#include "record.h"

#define SLOT "record"

// A singleton, so it outlasts a change of scene.
typedef struct Record {
    int64_t score;
} Record;

static const TarnField fields[] = {TARN_FIELD(Record, score, "The best so far."), {0}};
TARN_COMPONENT(Record, "Record", .type.fields = fields, .flags = TARN_COMPONENT_HIDDEN);

static void load_record(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    TarnError error;
    Record *record = tarn_singleton(world, Record);
    if (tarn_game_has_save(world, SLOT) &&
        !tarn_game_load_struct(world, SLOT, &TARN_ID(Record)->type, record, &error)) {
        tarn_log(TARN_LOG_WARNING, "%s", error.message);
    }
}

TARN_SYSTEM(load_record, .phase = TARN_PHASE_STARTUP, .run = load_record);

int64_t record_best(const TarnWorld *world) {
    const Record *record = tarn_get(world, tarn_world_entity(world), Record);
    return record ? record->score : 0;
}

void record_offer(TarnWorld *world, int64_t score) {
    if (score <= record_best(world)) {
        return;
    }
    TarnError error;
    Record *record = tarn_singleton(world, Record);
    record->score = score;
    if (!tarn_game_save_struct(world, SLOT, &TARN_ID(Record)->type, record, &error)) {
        tarn_log(TARN_LOG_WARNING, "%s", error.message);
    }
}
