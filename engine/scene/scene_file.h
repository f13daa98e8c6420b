// Scenes, and pieces of them, as text.
#pragma once

#include "core/json_writer.h"

#include <tarn/scene.h>

#define TARN_SCENE_VERSION 1
// With all instances expanded.
#define TARN_SCENE_MAX_ENTITIES (1u << 23)

typedef TARN_ARRAY(TarnEntity) TarnEntityList;

// tarn_scene_load from memory. `name` starts each error and warning.
bool tarn_scene_read(TarnWorld *world, const char *name, const char *text, size_t size, TarnError *error);
bool tarn_scene_read_document(TarnWorld *world, const TarnJsonDocument *document, TarnError *error);
// The id of the file's entity at `index`. One that is missing derives from that place, so every load gives the same.
bool tarn_scene_read_id(const TarnJsonDocument *document, const TarnJson *entity, uint32_t index, TarnId *id,
                        TarnError *error);
// The scene as it would be saved, into an object that is open.
void tarn_scene_write_members(TarnJsonWriter *writer, TarnWorld *world);
// The same with only a range of its list of entities. Returns whether more follow.
bool tarn_scene_write_page(TarnJsonWriter *writer, TarnWorld *world, uint64_t begin, uint64_t end);
// The bytes of its file. Free them with tarn_buffer_free.
TarnBuffer tarn_scene_text(TarnWorld *world);

// Writes these subtrees, of which none may hold another, as a scene of their own.
void tarn_scene_copy(TarnJsonWriter *writer, const char *key, TarnWorld *world, const TarnEntity *roots,
                     uint32_t count);
// Adds the entities of a scene's text with new ids, and appends their roots to `roots`.
bool tarn_scene_paste(TarnWorld *world, const char *text, size_t size, TarnEntity parent, TarnEntity before,
                      TarnEntityList *roots, TarnError *error);

// The same with the ids that the text has, which must be free, and with no warnings: for text from tarn_scene_copy.
bool tarn_scene_insert(TarnWorld *world, const char *text, size_t size, TarnEntity parent, TarnEntity before,
                       TarnError *error);

// The members of the file beside "version" and "entities", as JSON. A singleton.
typedef struct TarnSceneExtras {
    TarnString json;
} TarnSceneExtras;

TARN_DECLARE_COMPONENT(TarnSceneExtras);
