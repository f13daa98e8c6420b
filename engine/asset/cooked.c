#include "asset/cooked.h"

#include "core/hash.h"
#include "ecs/value.h"

#include <string.h>

#define ALIGNMENT 16
// No record is streamed in fewer bytes, which bounds the memory that a count can ask for.
#define SMALLEST_RECORD 4

typedef struct Header {
    char magic[4];
    uint32_t version;
    char kind[8];
    uint64_t size;
    uint64_t checksum;
} Header;

static Header make_header(const char *kind, uint32_t version) {
    Header header = {.magic = {'T', 'A', 'R', 'N'}, .version = version};
    TARN_REQUIRE(strlen(kind) <= sizeof header.kind);
    memcpy(header.kind, kind, strlen(kind));
    return header;
}

static uint64_t checksum(const void *cooked, size_t size) {
    return tarn_hash_bytes((const char *)cooked + sizeof(Header), size - sizeof(Header)).low;
}

TarnCookedStream tarn_cooked_begin(TarnBuffer *output, const char *kind, uint32_t version) {
    TarnCookedStream stream = {.output = output, .start = output->size};
    Header header = make_header(kind, version);
    TARN_COOKED_VALUE(&stream, header);
    return stream;
}

void tarn_cooked_seal(void *cooked, size_t size) {
    Header header;
    memcpy(&header, cooked, sizeof header);
    header.size = size;
    header.checksum = checksum(cooked, size);
    memcpy(cooked, &header, sizeof header);
}

void tarn_cooked_end(TarnCookedStream *stream) {
    tarn_cooked_seal(stream->output->data + stream->start, stream->position);
}

bool tarn_cooked_open(TarnCookedStream *stream, TarnArena *arena, const void *cooked, size_t size, const char *kind,
                      uint32_t version, TarnError *error) {
    Header expected = make_header(kind, version);
    Header header;
    if (size < sizeof header) {
        return tarn_fail(error, "the cooked %s is cut short", kind);
    }
    memcpy(&header, cooked, sizeof header);
    if (memcmp(header.magic, expected.magic, sizeof header.magic) != 0 ||
        memcmp(header.kind, expected.kind, sizeof header.kind) != 0) {
        return tarn_fail(error, "this is not a cooked %s", kind);
    }
    if (header.version != version) {
        return tarn_fail(error, "the cooked %s has version %u, and this program reads version %u; cook it again", kind,
                         header.version, version);
    }
    if (header.size != size) {
        return tarn_fail(error, "the cooked %s is %s", kind, header.size > size ? "cut short" : "damaged");
    }
    if (header.checksum != checksum(cooked, size)) {
        return tarn_fail(error, "the cooked %s is damaged: its checksum is wrong", kind);
    }
    *stream = (TarnCookedStream){
        .input = tarn_arena_copy(arena, cooked, size), .size = size, .position = sizeof header, .arena = arena};
    return true;
}

bool tarn_cooked_close(const TarnCookedStream *stream, TarnError *error) {
    if (stream->failed || stream->position != stream->size) {
        return tarn_fail(error, "the cooked data is damaged at byte %zu", stream->position);
    }
    return true;
}

static const uint8_t *take(TarnCookedStream *stream, uint64_t count, size_t item_size) {
    if (stream->failed || count > (stream->size - stream->position) / item_size) {
        stream->failed = true;
        return NULL;
    }
    const uint8_t *bytes = stream->input + stream->position;
    stream->position += count * item_size;
    return bytes;
}

static void put(TarnCookedStream *stream, const void *bytes, size_t size) {
    if (size > 0) {
        tarn_buffer_append(stream->output, bytes, size);
        stream->position += size;
    }
}

void tarn_cooked_bytes(TarnCookedStream *stream, void *bytes, size_t size) {
    if (stream->output) {
        put(stream, bytes, size);
        return;
    }
    const uint8_t *source = take(stream, size, 1);
    if (source) {
        memcpy(bytes, source, size);
    } else {
        memset(bytes, 0, size);
    }
}

void tarn_cooked_bool(TarnCookedStream *stream, bool *value) {
    uint8_t byte = stream->output && *value;
    TARN_COOKED_VALUE(stream, byte);
    if (!stream->output) {
        *value = byte != 0;
    }
}

void tarn_cooked_text(TarnCookedStream *stream, const char **text) {
    const char *written = stream->output && *text ? *text : "";
    uint32_t length = (uint32_t)strlen(written);
    TARN_COOKED_VALUE(stream, length);
    if (stream->output) {
        put(stream, written, (size_t)length + 1);
        return;
    }
    const char *read = (const char *)take(stream, (uint64_t)length + 1, 1);
    stream->failed = !read || read[length] != '\0';
    *text = stream->failed ? "" : read;
}

void tarn_cooked_reference(TarnCookedStream *stream, TarnAssetRef *reference) {
    TarnAssetRef value = *reference;
    TARN_COOKED_VALUE(stream, value.id);
    tarn_cooked_text(stream, &value.path);
    tarn_cooked_text(stream, &value.part);
    if (stream->output) {
        return;
    }
    value.path = value.path[0] ? tarn_text_intern(value.path) : NULL;
    value.part = value.part[0] ? tarn_text_intern(value.part) : NULL;
    if (value.part && tarn_asset_ref_is_null(value)) {
        value.id = stream->self.id;
        value.path = stream->self.path;
    }
    *reference = value;
}

void tarn_cooked_array(TarnCookedStream *stream, void *items, uint64_t count, size_t item_size) {
    static const uint8_t zeros[ALIGNMENT];
    size_t padding = (ALIGNMENT - stream->position % ALIGNMENT) % ALIGNMENT;
    const void *data = NULL;
    if (stream->output) {
        memcpy((void *)&data, items, sizeof data);
        put(stream, zeros, padding);
        put(stream, data, count * item_size);
        return;
    }
    take(stream, padding, 1);
    data = count > 0 ? take(stream, count, item_size) : NULL;
    memcpy(items, (const void *)&data, sizeof data);
}

void tarn_cooked_records(TarnCookedStream *stream, void *items, uint32_t *count, size_t item_size) {
    tarn_cooked_bytes(stream, count, sizeof *count);
    if (stream->output) {
        return;
    }
    size_t smallest = item_size / 16 + SMALLEST_RECORD;
    if (*count > (stream->size - stream->position) / smallest) {
        stream->failed = true;
        *count = 0;
    }
    void *records = *count > 0 ? tarn_arena_allocate(stream->arena, *count * item_size) : NULL;
    memcpy(items, (const void *)&records, sizeof records);
}

bool tarn_floats_are_finite(const void *floats, size_t size) {
    const uint32_t exponent = 0x7f800000;
    uint32_t faults = 0;
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + offset, sizeof bits);
        faults |= (bits & exponent) == exponent;
    }
    return faults == 0;
}

static bool plain_item_is_valid(const TarnField *field, const void *item) {
    if (field->type == TARN_FIELD_ENUM) {
        return *(const uint32_t *)item < tarn_field_option_count(field);
    }
    if (field->type == TARN_FIELD_UINT32 && field->min < field->max) {
        return *(const uint32_t *)item <= field->max;
    }
    return tarn_floats_are_finite(item, tarn_field_float_count(field) * sizeof(float));
}

static void stream_item(TarnCookedStream *stream, const TarnField *field, void *item) {
    switch (field->type) {
    case TARN_FIELD_BOOL:
        tarn_cooked_bool(stream, item);
        break;
    case TARN_FIELD_STRING:
        tarn_cooked_text(stream, &((TarnString *)item)->text);
        break;
    case TARN_FIELD_ASSET:
        tarn_cooked_reference(stream, item);
        break;
    case TARN_FIELD_STRUCT:
        tarn_cooked_struct(stream, field->structure, item);
        break;
    default:
        tarn_cooked_bytes(stream, item, tarn_field_item_size(field));
        stream->failed |= !plain_item_is_valid(field, item);
        break;
    }
}

void tarn_cooked_struct(TarnCookedStream *stream, const TarnStruct *type, void *value) {
    TARN_EACH_FIELD(field, type) {
        // With each name in the data, what was cooked for another table is refused and not misread.
        const char *name = field->name;
        tarn_cooked_text(stream, &name);
        stream->failed |= strcmp(name, field->name) != 0;
        if (!field->list) {
            stream_item(stream, field, tarn_field_in(field, value));
            continue;
        }
        TarnAnyList *list = tarn_field_in(field, value);
        size_t item_size = tarn_field_item_size(field);
        tarn_cooked_records(stream, (void *)&list->items, &list->count, item_size);
        for (uint32_t index = 0; index < list->count; index++) {
            stream_item(stream, field, list->items + index * item_size);
        }
    }
}
