// Which bodies touch, and the events of their meeting and parting. Jolt reports these from any thread, for each pair
// of triangles or parts, and ends them in sleep; games get one of each for two bodies, in the order of their slots.
#include "core/sort.h"
#include "physics/simulation.h"

#include <string.h>

static uint64_t pair_key(uint32_t first, uint32_t second) {
    return first < second ? (uint64_t)first << 32 | second : (uint64_t)second << 32 | first;
}

static TarnId touch_key(const TarnTouch *touch) {
    return tarn_number_key(pair_key(touch->slots[0], touch->slots[1]));
}

static int compare_keys(const void *left, const void *right) {
    uint64_t first = *(const uint64_t *)left;
    uint64_t second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

void tarn_touch_add(TarnSimulation *simulation, TarnTouch touch) {
    for (int side = 0; side < 2; side++) {
        TarnNumberList *list = &simulation->bodies.items[touch.slots[side]].touches;
        touch.positions[side] = list->count;
        tarn_array_push(list, simulation->touches.count);
    }
    tarn_map_put(&simulation->touch_index, touch_key(&touch), simulation->touches.count);
    tarn_array_push(&simulation->touches, touch);
}

static void remove_touch(TarnSimulation *simulation, uint32_t index) {
    TarnTouch *touches = simulation->touches.items;
    tarn_map_remove(&simulation->touch_index, touch_key(&touches[index]));
    for (int side = 0; side < 2; side++) {
        uint32_t slot = touches[index].slots[side];
        uint32_t position = touches[index].positions[side];
        TarnNumberList *list = &simulation->bodies.items[slot].touches;
        list->items[position] = list->items[--list->count];
        TarnTouch *shifted = &touches[list->items[position]];
        shifted->positions[shifted->slots[1] == slot] = position;
    }
    if (index != --simulation->touches.count) {
        touches[index] = touches[simulation->touches.count];
        for (int side = 0; side < 2; side++) {
            simulation->bodies.items[touches[index].slots[side]].touches.items[touches[index].positions[side]] = index;
        }
        tarn_map_put(&simulation->touch_index, touch_key(&touches[index]), index);
    }
}

// A NULL meeting makes an exit.
static TarnContact event_of(const TarnSimulation *simulation, const TarnTouch *touch, const TarnJoltContact *meeting) {
    int lead = simulation->bodies.items[touch->slots[1]].record.kind == TARN_KIND_TRIGGER;
    const TarnBody *first = &simulation->bodies.items[touch->slots[lead]];
    const TarnBody *second = &simulation->bodies.items[touch->slots[!lead]];
    TarnContact event = {.bodies = {first->owner, second->owner},
                         .colliders = {touch->colliders[lead], touch->colliders[!lead]}};
    if (first->record.kind == TARN_KIND_TRIGGER) {
        event.kind = meeting ? TARN_TRIGGER_ENTER : TARN_TRIGGER_EXIT;
    } else if (meeting) {
        event.kind = TARN_CONTACT_ENTER;
        event.point = meeting->point;
        event.normal = meeting->normal;
        event.speed = tarn_max(meeting->speed, 0);
    } else {
        event.kind = TARN_CONTACT_EXIT;
    }
    return event;
}

static bool character_touches(const TarnBody *character, const TarnBody *other) {
    uint32_t count = 0;
    const TarnJoltContact *contacts =
        character->character ? tarn_jolt_character_contacts(character->character, &count) : NULL;
    for (uint32_t index = 0; index < count; index++) {
        if (contacts[index].bodies[1] == other->record.id) {
            return true;
        }
    }
    return false;
}

static bool still_touch(const TarnSimulation *simulation, const TarnTouch *touch) {
    const TarnBody *first = &simulation->bodies.items[touch->slots[0]];
    const TarnBody *second = &simulation->bodies.items[touch->slots[1]];
    uint32_t step = simulation->record.step;
    return (first->record.awake_step != step && second->record.awake_step != step) ||
           tarn_jolt_were_in_contact(simulation->jolt, first->record.id, second->record.id) ||
           character_touches(first, second) || character_touches(second, first);
}

void tarn_contacts_doubt(TarnSimulation *simulation, const TarnBody *body) {
    for (uint32_t index = 0; index < body->touches.count; index++) {
        const TarnTouch *touch = &simulation->touches.items[body->touches.items[index]];
        tarn_array_push(&simulation->doubted_touches, pair_key(touch->slots[0], touch->slots[1]));
    }
}

static void end_doubted(TarnSimulation *simulation, bool all, TarnContactList *events) {
    if (simulation->doubted_touches.count > 1) {
        tarn_sort(simulation->doubted_touches.items, simulation->doubted_touches.count, sizeof(uint64_t), compare_keys);
    }
    for (uint32_t index = 0; index < simulation->doubted_touches.count; index++) {
        const uint64_t *found =
            tarn_map_find(&simulation->touch_index, tarn_number_key(simulation->doubted_touches.items[index]));
        if (found && (all || !still_touch(simulation, &simulation->touches.items[*found]))) {
            tarn_array_push(events, event_of(simulation, &simulation->touches.items[*found], NULL));
            remove_touch(simulation, (uint32_t)*found);
        }
    }
    simulation->doubted_touches.count = 0;
}

void tarn_contacts_end_all(TarnSimulation *simulation, TarnBody *body) {
    tarn_contacts_doubt(simulation, body);
    end_doubted(simulation, true, &simulation->early_events);
}

static uint64_t meeting_key(const TarnJoltContact *meeting) {
    return pair_key(tarn_slot_of(meeting->bodies[0]), tarn_slot_of(meeting->bodies[1]));
}

static void offer_meeting(TarnSimulation *simulation, TarnJoltContact meeting) {
    if (tarn_map_find(&simulation->touch_index, tarn_number_key(meeting_key(&meeting))) ||
        !tarn_body_by_id(simulation, meeting.bodies[1])) {
        return;
    }
    if (tarn_slot_of(meeting.bodies[0]) > tarn_slot_of(meeting.bodies[1])) {
        meeting = (TarnJoltContact){{meeting.bodies[1], meeting.bodies[0]},
                                    {meeting.parts[1], meeting.parts[0]},
                                    meeting.point,
                                    tarn_vec3_scale(meeting.normal, -1),
                                    meeting.speed};
    }
    tarn_array_push(&simulation->meetings, meeting);
}

// Of one pair's meetings the hardest comes first, and their bytes settle ties.
static int compare_meetings(const void *left, const void *right) {
    const TarnJoltContact *first = left;
    const TarnJoltContact *second = right;
    uint64_t keys[] = {meeting_key(first), meeting_key(second)};
    int order = compare_keys(&keys[0], &keys[1]);
    order = order ? order : (first->speed < second->speed) - (first->speed > second->speed);
    return order ? order : memcmp(first, second, sizeof(*first));
}

static void begin_meetings(TarnSimulation *simulation) {
    TarnJoltContact *meetings = simulation->meetings.items;
    if (simulation->meetings.count > 1) {
        tarn_sort(meetings, simulation->meetings.count, sizeof(*meetings), compare_meetings);
    }
    for (uint32_t index = 0; index < simulation->meetings.count; index++) {
        if (index > 0 && meeting_key(&meetings[index]) == meeting_key(&meetings[index - 1])) {
            continue;
        }
        TarnTouch touch = {0};
        for (int side = 0; side < 2; side++) {
            touch.slots[side] = tarn_slot_of(meetings[index].bodies[side]);
            touch.colliders[side] =
                tarn_body_collider(&simulation->bodies.items[touch.slots[side]], meetings[index].parts[side]);
        }
        tarn_touch_add(simulation, touch);
        tarn_array_push(&simulation->events, event_of(simulation, &touch, &meetings[index]));
    }
    simulation->meetings.count = 0;
}

void tarn_contacts_update(TarnSimulation *simulation, const TarnJoltStep *step) {
    TarnContactList spent = simulation->events;
    simulation->events = simulation->early_events;
    simulation->early_events = spent;
    simulation->early_events.count = 0;

    for (uint32_t index = 0; index < step->parted_count; index++) {
        const uint32_t *ids = &step->parted[2 * index];
        tarn_array_push(&simulation->doubted_touches, pair_key(tarn_slot_of(ids[0]), tarn_slot_of(ids[1])));
    }
    end_doubted(simulation, false, &simulation->events);

    for (uint32_t index = 0; index < step->began_count; index++) {
        offer_meeting(simulation, step->began[index]);
    }
    for (uint32_t index = 0; index < simulation->characters.count; index++) {
        uint32_t count;
        const TarnJoltContact *contacts = tarn_jolt_character_contacts(
            simulation->bodies.items[simulation->characters.items[index]].character, &count);
        for (uint32_t contact = 0; contact < count; contact++) {
            offer_meeting(simulation, contacts[contact]);
        }
    }
    begin_meetings(simulation);
}

const TarnContact *tarn_physics_contacts(TarnWorld *world, uint32_t *count) {
    const TarnSimulation *simulation = tarn_world_find_module(world, &tarn_physics_module);
    *count = simulation ? simulation->events.count : 0;
    return simulation ? simulation->events.items : NULL;
}
