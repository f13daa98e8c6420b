#include "remote/news.h"

#include "command/command.h"
#include "core/log.h"
#include "ecs/module.h"

const char *const tarn_topic_names[] = {"scene", "selection", "play", "log", NULL};

static TarnJsonWriter begin_notification(const char *method) {
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_string(&writer, "jsonrpc", "2.0");
    tarn_json_write_string(&writer, "method", method);
    return writer;
}

static void end_notification(TarnJsonWriter *writer, TarnBuffer *lines) {
    tarn_json_end_object(writer);
    tarn_buffer_format(lines, "%s\n", writer->text.data);
    tarn_buffer_free(&writer->text);
}

// It lives in the edited world, so a world that lacks it is one that has just been opened.
typedef struct SceneNews {
    uint32_t subscription;
    TarnBuffer lines;
} SceneNews;

static void *create_scene_news(TarnWorld *world) {
    (void)world;
    return TARN_NEW(SceneNews);
}

static void destroy_scene_news(void *state) {
    tarn_buffer_free(&((SceneNews *)state)->lines);
    tarn_free(state);
}

static const TarnModule scene_news_module = {
    .name = "scene news", .create = create_scene_news, .destroy = destroy_scene_news};

static void write_ids(TarnJsonWriter *writer, const char *key, const TarnId *ids, uint32_t count) {
    tarn_json_begin_array(writer, key);
    for (uint32_t i = 0; i < count; i++) {
        tarn_json_write_id(writer, NULL, ids[i]);
    }
    tarn_json_end_array(writer);
}

static void note_scene(SceneNews *scene, const TarnChanges *changes, bool opened) {
    TarnJsonWriter writer = begin_notification("scene.changed");
    tarn_json_begin_object(&writer, "params");
    tarn_json_write_bool(&writer, "opened", opened);
    write_ids(&writer, "created", changes->created, changes->created_count);
    write_ids(&writer, "changed", changes->changed, changes->changed_count);
    write_ids(&writer, "destroyed", changes->destroyed, changes->destroyed_count);
    tarn_json_end_object(&writer);
    end_notification(&writer, &scene->lines);
}

static void note_changes(TarnWorld *world, const TarnChanges *changes, void *context) {
    (void)world;
    note_scene(context, changes, false);
}

static void gather_scene(TarnWorld *world, bool wanted, bool was_wanted, TarnBuffer *lines) {
    SceneNews *scene = tarn_world_module(world, &scene_news_module);
    if (wanted && !scene->subscription) {
        scene->subscription = tarn_scene_subscribe(world, note_changes, scene);
        if (was_wanted) {
            note_scene(scene, &(TarnChanges){0}, true);
        }
    } else if (!wanted) {
        tarn_scene_unsubscribe(world, scene->subscription);
        scene->subscription = 0;
    }
    *lines = scene->lines;
    scene->lines = (TarnBuffer){0};
}

static void note_result_of(TarnEditor *editor, const char *notification, const char *command, TarnBuffer *lines) {
    TarnJsonWriter writer = begin_notification(notification);
    tarn_editor_execute(editor, command, NULL, &writer, "params", NULL);
    end_notification(&writer, lines);
}

static void note_entry(const TarnLogEntry *entry, void *context) {
    TarnJsonWriter writer = begin_notification("log.entry");
    tarn_log_write_entry(&writer, "params", entry);
    end_notification(&writer, context);
}

void tarn_news_gather(TarnNews *news, TarnEditor *editor, uint32_t topics, TarnNewsHandler handler, void *context) {
    if (topics == 0 && news->topics == 0) {
        return;
    }
    TarnNews now = {topics, tarn_editor_selection_revision(editor), tarn_log_latest(), tarn_editor_mode(editor)};
    uint32_t ongoing = topics & news->topics;
    TarnBuffer lines[TARN_TOPIC_LOG + 1] = {0};
    gather_scene(tarn_editor_edited_world(editor), topics >> TARN_TOPIC_SCENE & 1, news->topics >> TARN_TOPIC_SCENE & 1,
                 &lines[TARN_TOPIC_SCENE]);
    if ((ongoing >> TARN_TOPIC_SELECTION & 1) && now.selection != news->selection) {
        note_result_of(editor, "selection.changed", "selection.get", &lines[TARN_TOPIC_SELECTION]);
    }
    if ((ongoing >> TARN_TOPIC_PLAY & 1) && now.mode != news->mode) {
        note_result_of(editor, "play.changed", "scene.info", &lines[TARN_TOPIC_PLAY]);
    }
    if (ongoing >> TARN_TOPIC_LOG & 1) {
        tarn_log_read(news->log, note_entry, &lines[TARN_TOPIC_LOG]);
    }
    *news = now;
    for (TarnTopic topic = TARN_TOPIC_SCENE; topic <= TARN_TOPIC_LOG; topic++) {
        if (lines[topic].size > 0) {
            handler(topic, lines[topic].data, lines[topic].size, context);
        }
        tarn_buffer_free(&lines[topic]);
    }
}
