#include "asset/curve.h"

#include "asset/document.h"
#include "ecs/value.h"

static const char *const segments[] = {"linear", "step", "smooth", NULL};

static const TarnField key_fields[] = {
    TARN_FIELD(TarnCurveKey, time, "Where the key is."),
    TARN_FIELD(TarnCurveKey, value, "The value there."),
    TARN_ENUM_FIELD(TarnCurveKey, next, segments, "How the curve goes on to the next key."),
    TARN_FIELD(TarnCurveKey, slope_in, "Of a smooth piece that ends here."),
    TARN_FIELD(TarnCurveKey, slope_out, "Of a smooth piece that starts here."),
    {0},
};

static const TarnStruct key_struct = {.name = "CurveKey",
                                      .help = "A point of a curve.",
                                      .size = sizeof(TarnCurveKey),
                                      .defaults = &(const TarnCurveKey){.value = 1},
                                      .fields = key_fields};

static const TarnField curve_fields[] = {
    TARN_STRUCT_FIELD(TarnCurve, keys, &key_struct, "With none, the value is 1.", .list = true),
    {0},
};

const TarnStruct tarn_curve_struct = {
    .name = "Curve", .help = "A number that changes with time.", .size = sizeof(TarnCurve), .fields = curve_fields};

static const TarnField stop_fields[] = {
    TARN_FIELD(TarnGradientStop, time, "Where the stop is.", .max = 1),
    TARN_FIELD(TarnGradientStop, color, "The colour and opacity there."),
    {0},
};

static const TarnStruct stop_struct = {.name = "GradientStop",
                                       .help = "A colour of a gradient.",
                                       .size = sizeof(TarnGradientStop),
                                       .defaults = &(const TarnGradientStop){.color = {1, 1, 1, 1}},
                                       .fields = stop_fields};

static const TarnField gradient_fields[] = {
    TARN_STRUCT_FIELD(TarnGradient, stops, &stop_struct, "With none, it is white.", .list = true),
    {0},
};

const TarnStruct tarn_gradient_struct = {.name = "Gradient",
                                         .help = "A colour that changes with time.",
                                         .size = sizeof(TarnGradient),
                                         .fields = gradient_fields};

static const TarnAssetDocument gradient_document = {&tarn_gradient_struct, 1, ".gradient.json", NULL};

static void *load_gradient(TarnAssetLoad *load, TarnError *error) {
    return tarn_asset_document_read(&gradient_document, load->self.path, load->bytes.data, load->bytes.size, error);
}

static void free_gradient(void *data) {
    tarn_struct_delete(&tarn_gradient_struct, data);
}

const TarnAssetType tarn_gradient_type = {
    .name = "gradient", .load = load_gradient, .free = free_gradient, .document = &gradient_document};

TARN_AT_LOAD(register_gradient_type) {
    tarn_asset_type_register(&tarn_gradient_type);
}

float tarn_curve_at(const TarnCurve *curve, float time) {
    const TarnCurveKey *from = NULL;
    const TarnCurveKey *to = NULL;
    for (uint32_t i = 0; i < curve->keys.count; i++) {
        const TarnCurveKey *key = &curve->keys.items[i];
        from = key->time <= time && (!from || key->time >= from->time) ? key : from;
        to = key->time > time && (!to || key->time < to->time) ? key : to;
    }
    if (!from) {
        return to ? to->value : 1;
    }
    if (!to || from->next == TARN_CURVE_STEP) {
        return from->value;
    }
    float span = to->time - from->time;
    float t = (time - from->time) / span;
    if (from->next == TARN_CURVE_LINEAR) {
        return tarn_lerp(from->value, to->value, t);
    }
    return tarn_lerp(from->value, to->value, t * t * (3 - 2 * t)) +
           span * t * (1 - t) * ((1 - t) * from->slope_out - t * to->slope_in);
}

TarnColor tarn_gradient_at(const TarnGradient *gradient, float time) {
    const TarnGradientStop *from = NULL;
    const TarnGradientStop *to = NULL;
    for (uint32_t i = 0; i < gradient->stops.count; i++) {
        const TarnGradientStop *stop = &gradient->stops.items[i];
        from = stop->time <= time && (!from || stop->time >= from->time) ? stop : from;
        to = stop->time > time && (!to || stop->time < to->time) ? stop : to;
    }
    if (!from) {
        return to ? to->color : (TarnColor){1, 1, 1, 1};
    }
    if (!to) {
        return from->color;
    }
    float t = (time - from->time) / (to->time - from->time);
    return (TarnColor){tarn_lerp(from->color.r, to->color.r, t), tarn_lerp(from->color.g, to->color.g, t),
                       tarn_lerp(from->color.b, to->color.b, t), tarn_lerp(from->color.a, to->color.a, t)};
}
