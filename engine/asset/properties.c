#include "core/text.h"

#include <tarn/properties.h>

static const TarnField property_fields[] = {
    TARN_FIELD(TarnProperty, name, "What the property is called."),
    TARN_FIELD(TarnProperty, text, "Its value as text."),
    TARN_FIELD(TarnProperty, number, "Its value as a number; 1 for true."),
    {0},
};

static const TarnStruct property_struct = {
    .name = "Property",
    .help = "One custom property.",
    .size = sizeof(TarnProperty),
    .fields = property_fields,
};

static const TarnField properties_fields[] = {
    TARN_STRUCT_FIELD(TarnProperties, values, &property_struct, "The properties, by name.", .list = true),
    {0},
};

TARN_COMPONENT(TarnProperties, "Properties", .type.help = "Custom properties, such as those set on a model's node.",
               .type.fields = properties_fields, .flags = TARN_COMPONENT_BUILT_IN, .category = "Gameplay");

const TarnProperty *tarn_entity_property(const TarnWorld *world, TarnEntity entity, const char *name) {
    const TarnProperties *properties = tarn_get(world, entity, TarnProperties);
    for (uint32_t index = 0; properties && index < properties->values.count; index++) {
        if (tarn_text_equal(tarn_string_get(properties->values.items[index].name), name)) {
            return &properties->values.items[index];
        }
    }
    return NULL;
}
