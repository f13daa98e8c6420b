// Worlds, entities and components. A world belongs to one thread, apart from parallel queries.
#pragma once

#include <tarn/field.h>

typedef struct TarnWorld TarnWorld;
typedef struct TarnAssets TarnAssets;

// A handle that goes stale when its entity is destroyed. All zero is null.
typedef struct TarnEntity {
    uint32_t index;
    uint32_t generation;
} TarnEntity;

#define TARN_NO_ENTITY ((TarnEntity){0, 0})

static inline bool tarn_entity_is_null(TarnEntity entity) {
    return entity.index == 0;
}

static inline bool tarn_entity_equal(TarnEntity a, TarnEntity b) {
    return a.index == b.index && a.generation == b.generation;
}

typedef enum TarnComponentFlags {
    // Computed from other state, or local to one run: never saved, copied into Play, hashed or undone.
    TARN_COMPONENT_TRANSIENT = 1 << 0,
    // Left out of the inspector, the schema and commands.
    TARN_COMPONENT_HIDDEN = 1 << 1,
    // Files leave out fields at their default, so the defaults are part of the file format. For the engine's own.
    TARN_COMPONENT_BUILT_IN = 1 << 2,
} TarnComponentFlags;

typedef struct TarnComponent {
    TarnStruct type; // size 0 makes a tag
    uint32_t flags;
    const char *category; // groups the Add Component list
    const char *icon;
    // Filled by registration.
    uint32_t index;
    bool owns_memory;
} TarnComponent;

// Fails if the name is taken or the field table is malformed. The component must stay in place until unregistered,
// and no entity may hold it then.
bool tarn_component_register(TarnComponent *component, TarnError *error);
void tarn_component_unregister(TarnComponent *component);
void tarn_component_register_at_load(TarnComponent *component);
const TarnComponent *tarn_component_find(const char *name);
// In order of name.
uint32_t tarn_component_count(void);
const TarnComponent *tarn_component_at(uint32_t position);

// clang-format off
#define TARN_ID(Type) (&tarn_component_##Type)
#define TARN_DECLARE_COMPONENT(Type) extern TarnComponent tarn_component_##Type

#define TARN_DEFINE_COMPONENT(Type, ...)                                                                               \
    TARN_DECLARE_COMPONENT(Type);                                                                                      \
    TARN_AT_LOAD(tarn_register_##Type) {                                                                               \
        tarn_component_register_at_load(TARN_ID(Type));                                                                \
    }                                                                                                                  \
    TarnComponent tarn_component_##Type = {__VA_ARGS__}

// Defines and registers a component: TARN_COMPONENT(Door, "Door", .type.fields = fields, .type.defaults = &closed);
#define TARN_COMPONENT(Type, ...) TARN_DEFINE_COMPONENT(Type, .type.size = sizeof(Type), .type.name = __VA_ARGS__)
// A component with no data, and so no C type: TARN_TAG(Enemy, "Enemy");
#define TARN_TAG(Type, ...) TARN_DEFINE_COMPONENT(Type, .type.name = __VA_ARGS__)
// clang-format on

typedef struct TarnWorldDescription {
    TarnAssets *assets; // may be NULL
    bool playing;       // runs game systems, and draws new ids from the seed
    uint64_t seed;
} TarnWorldDescription;

TarnWorld *tarn_world_create(const TarnWorldDescription *description);
void tarn_world_destroy(TarnWorld *world);
TarnAssets *tarn_world_assets(const TarnWorld *world);
bool tarn_world_is_playing(const TarnWorld *world);
uint32_t tarn_world_entity_count(const TarnWorld *world);
// Over all saved fields and every module's simulated state.
TarnId tarn_world_hash(TarnWorld *world);

// While a query iterates, destroying an entity and adding, removing or disabling its components wait for the end of
// the iteration. An entity created meanwhile can be changed at once; queries see it afterwards.

// A bare entity: no id, name, parent or Transform, and not part of the scene. See tarn_scene_spawn for those.
TarnEntity tarn_entity_create(TarnWorld *world);
// The same with components at their defaults, without a move between tables for each.
TarnEntity tarn_entity_create_with(TarnWorld *world, const TarnComponent *const *components, uint32_t count);
// With its subtree. Stale handles are harmless here and everywhere below.
void tarn_entity_destroy(TarnWorld *world, TarnEntity entity);
bool tarn_entity_is_alive(const TarnWorld *world, TarnEntity entity);
// Fills `components` in order of name, and returns how many the entity has.
uint32_t tarn_entity_components(const TarnWorld *world, TarnEntity entity, const TarnComponent **components,
                                uint32_t capacity);

// Pointers to values last until the next change of structure. Get and write give NULL for an absent component.
bool tarn_component_has(const TarnWorld *world, TarnEntity entity, const TarnComponent *component);
const void *tarn_component_get(const TarnWorld *world, TarnEntity entity, const TarnComponent *component);
// Marks the value as changed. Set observers do not run.
void *tarn_component_write(TarnWorld *world, TarnEntity entity, const TarnComponent *component);
// Adds it at its defaults unless it is there, and returns it for writing.
void *tarn_component_add(TarnWorld *world, TarnEntity entity, const TarnComponent *component);
// Adds it if need be, and copies the value with its strings and lists.
void tarn_component_set(TarnWorld *world, TarnEntity entity, const TarnComponent *component, const void *value);
void tarn_component_remove(TarnWorld *world, TarnEntity entity, const TarnComponent *component);
// A disabled component keeps its value, and queries treat it as absent.
void tarn_component_set_enabled(TarnWorld *world, TarnEntity entity, const TarnComponent *component, bool enabled);
bool tarn_component_is_enabled(const TarnWorld *world, TarnEntity entity, const TarnComponent *component);

// The entity that holds a world's singletons. It is not counted, and queries skip it.
TarnEntity tarn_world_entity(const TarnWorld *world);

#define tarn_has(world, entity, Type) tarn_component_has(world, entity, TARN_ID(Type))
#define tarn_get(world, entity, Type) ((const Type *)tarn_component_get(world, entity, TARN_ID(Type)))
#define tarn_write(world, entity, Type) ((Type *)tarn_component_write(world, entity, TARN_ID(Type)))
#define tarn_add(world, entity, Type) ((Type *)tarn_component_add(world, entity, TARN_ID(Type)))
#define tarn_add_tag(world, entity, Type) ((void)tarn_component_add(world, entity, TARN_ID(Type)))
#define tarn_set(world, entity, Type, ...) tarn_component_set(world, entity, TARN_ID(Type), (const Type[]){__VA_ARGS__})
#define tarn_remove(world, entity, Type) tarn_component_remove(world, entity, TARN_ID(Type))
// Made at its defaults on first use.
#define tarn_singleton(world, Type) tarn_add(world, tarn_world_entity(world), Type)

typedef enum TarnEvent {
    TARN_ON_ADD = 1 << 0,    // after the component arrives
    TARN_ON_SET = 1 << 1,    // after tarn_component_set
    TARN_ON_REMOVE = 1 << 2, // before it goes, with the value still there; not when the whole world is destroyed
} TarnEvent;

typedef struct TarnObserver {
    const TarnComponent *component;
    uint32_t events;
    // Changes of structure made here wait, as they do in a query.
    void (*notify)(TarnWorld *world, TarnEntity entity, TarnEvent event, void *context);
    void *context;
} TarnObserver;

// Returns a number for tarn_world_unobserve.
uint32_t tarn_world_observe(TarnWorld *world, const TarnObserver *observer);
void tarn_world_unobserve(TarnWorld *world, uint32_t observer);
