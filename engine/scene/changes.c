// Groups what the change bus reports, for subscribers.
#include "ecs/module.h"
#include "scene/edit.h"
#include "scene/scene_local.h"

typedef struct Subscriber {
    TarnChangeHandler handler;
    void *context;
} Subscriber;

typedef struct Touched {
    TarnId id;
    bool created;
} Touched;

typedef TARN_ARRAY(TarnId) Ids;

typedef struct ChangeGroup {
    TarnWatcher watcher;
    TarnWorld *world;
    TARN_ARRAY(Subscriber) subscribers;
    uint32_t listening;
    bool publishing;
    TARN_ARRAY(Touched) touched;
    TarnMap seen;
    Ids created;
    Ids changed;
    Ids destroyed;
} ChangeGroup;

static void note(TarnWatcher *watcher, TarnEntity entity, bool created) {
    ChangeGroup *group = (ChangeGroup *)watcher;
    TarnId id = tarn_entity_id(group->world, entity);
    if (tarn_map_put(&group->seen, id, 0)) {
        tarn_array_push(&group->touched, (Touched){id, created});
    }
}

static void publish(void *state) {
    ChangeGroup *group = state;
    if (group->publishing) {
        return;
    }
    group->created.count = 0;
    group->changed.count = 0;
    group->destroyed.count = 0;
    for (uint32_t i = 0; i < group->touched.count; i++) {
        Touched touched = group->touched.items[i];
        tarn_map_remove(&group->seen, touched.id);
        if (!tarn_entity_is_null(tarn_entity_by_id(group->world, touched.id))) {
            Ids *list = touched.created ? &group->created : &group->changed;
            tarn_array_push(list, touched.id);
        } else if (!touched.created) {
            tarn_array_push(&group->destroyed, touched.id);
        }
    }
    group->touched.count = 0;
    TarnChanges changes = {group->created.items, group->created.count,   group->changed.items,
                           group->changed.count, group->destroyed.items, group->destroyed.count};
    if (changes.created_count + changes.changed_count + changes.destroyed_count == 0) {
        return;
    }
    group->publishing = true;
    for (uint32_t i = 0; i < group->subscribers.count; i++) {
        Subscriber subscriber = group->subscribers.items[i];
        if (subscriber.handler) {
            subscriber.handler(group->world, &changes, subscriber.context);
        }
    }
    group->publishing = false;
}

static void *create_group(TarnWorld *world) {
    ChangeGroup *group = TARN_NEW(ChangeGroup);
    group->watcher.notify = note;
    group->world = world;
    return group;
}

static void destroy_group(void *state) {
    ChangeGroup *group = state;
    tarn_array_free(&group->subscribers);
    tarn_array_free(&group->touched);
    tarn_array_free(&group->created);
    tarn_array_free(&group->changed);
    tarn_array_free(&group->destroyed);
    tarn_map_free(&group->seen);
    tarn_free(group);
}

static const TarnModule change_module = {
    .name = "changes", .create = create_group, .destroy = destroy_group, .end_frame = publish};

uint32_t tarn_scene_subscribe(TarnWorld *world, TarnChangeHandler handler, void *context) {
    ChangeGroup *group = tarn_world_module(world, &change_module);
    if (group->listening++ == 0) {
        tarn_world_watch(world, &group->watcher);
    }
    tarn_array_push(&group->subscribers, (Subscriber){handler, context});
    return group->subscribers.count;
}

void tarn_scene_unsubscribe(TarnWorld *world, uint32_t subscription) {
    ChangeGroup *group = tarn_world_find_module(world, &change_module);
    if (!group || subscription == 0 || subscription > group->subscribers.count ||
        !group->subscribers.items[subscription - 1].handler) {
        return;
    }
    group->subscribers.items[subscription - 1].handler = NULL;
    if (--group->listening == 0) {
        tarn_world_unwatch(world, &group->watcher);
    }
}

uint32_t tarn_scene_drop_subscribers(TarnWorld *world, bool (*is_leaving)(void (*function)(void))) {
    const ChangeGroup *group = tarn_world_find_module(world, &change_module);
    uint32_t count = 0;
    for (uint32_t i = 0; group && i < group->subscribers.count; i++) {
        TarnChangeHandler handler = group->subscribers.items[i].handler;
        if (handler && is_leaving((void (*)(void))handler)) {
            tarn_scene_unsubscribe(world, i + 1);
            count++;
        }
    }
    return count;
}

void tarn_scene_publish_changes(TarnWorld *world) {
    ChangeGroup *group = tarn_world_find_module(world, &change_module);
    if (group) {
        publish(group);
    }
}
