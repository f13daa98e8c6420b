// Copies what simdjson's On-Demand parser finds into TarnJson nodes. Its DOM would not say where a value stood.
#include <cstdarg>
#include <cstring>
#include <new>
#include <simdjson.h>
#include <vector>

extern "C" {
#include "core/json_syntax.h"
#include "core/platform_memory.h"
}

namespace {

using namespace simdjson;

static_assert(SIMDJSON_PADDING <= TARN_JSON_PADDING);

struct TreeBuilder {
    TarnArena *arena;
    std::vector<TarnJson> &pending;
    size_t unchecked = 0;
    bool may_repeat_keys = false;
    std::string_view recent_keys[64]{};

    // The arena cannot fail, so this asks for room each time that it has grown by a step.
    void *copy(const void *bytes, size_t size) {
        constexpr size_t step = size_t{4} << 20;
        constexpr size_t overhead = 16;
        unchecked += size + overhead;
        if (unchecked > step) {
            if (!tarn_memory_has_room(unchecked)) {
                throw std::bad_alloc();
            }
            unchecked = 0;
        }
        return tarn_arena_copy(arena, bytes, size);
    }

    const char *keep(std::string_view text) {
        return static_cast<const char *>(copy(text.data(), text.size()));
    }

    // A large file has few distinct keys. Sharing them makes the tree smaller, and keeps them in the cache.
    const char *keep_key(std::string_view key) {
        size_t hash = key.empty() ? 0 : key.size() * 11 + size_t{3} * uint8_t(key.front()) + uint8_t(key.back());
        std::string_view &recent = recent_keys[hash % std::size(recent_keys)];
        if (!recent.data() || recent != key) {
            recent = {keep(key), key.size()};
        }
        return recent.data();
    }

    // While the members are in the cache, which spares another walk of the whole tree.
    void check_keys(size_t first) {
        may_repeat_keys |= pending.size() - first > TARN_JSON_SMALL_OBJECT;
        for (size_t i = first; i < pending.size() && !may_repeat_keys; i++) {
            for (size_t j = first; j < i; j++) {
                may_repeat_keys |=
                    pending[i].key[0] == pending[j].key[0] && !std::strcmp(pending[i].key, pending[j].key);
            }
        }
    }

    // What stands between the quotes, if it has no escape. `start` is after the first quote; simdjson found the second.
    static bool read_plain(const char *start, std::string_view &text) {
        const char *end = start;
        while (*end != '"' && *end != '\\') {
            end++;
        }
        text = {start, size_t(end - start)};
        return *end == '"';
    }

    void adopt_children(TarnJson &node, size_t first) {
        node.count = static_cast<uint32_t>(pending.size() - first);
        node.items = static_cast<const TarnJson *>(copy(pending.data() + first, node.count * sizeof(TarnJson)));
        pending.resize(first);
    }

    bool read_array(ondemand::array array, TarnJson &node, int depth) {
        size_t first = pending.size();
        for (auto item : array) {
            ondemand::value value;
            TarnJson child{};
            if (item.get(value) || !read(value, value.raw_json_token(), child, depth + 1)) {
                return false;
            }
            pending.push_back(child);
        }
        adopt_children(node, first);
        return true;
    }

    bool read_object(ondemand::object object, TarnJson &node, int depth) {
        size_t first = pending.size();
        for (auto member : object) {
            ondemand::field field;
            std::string_view key;
            if (std::move(member).get(field) ||
                (!read_plain(field.key().raw(), key) && field.unescaped_key().get(key))) {
                return false;
            }
            TarnJson child{};
            child.key = keep_key(key);
            if (!read(field.value(), field.value().raw_json_token(), child, depth + 1)) {
                return false;
            }
            pending.push_back(child);
        }
        check_keys(first);
        adopt_children(node, first);
        return true;
    }

    // Source is a value, or the document for the root.
    template <typename Source> bool read(Source &source, std::string_view token, TarnJson &node, int depth) {
        node.source = token.data();
        switch (token.empty() ? '\0' : token[0]) {
        case '[': {
            ondemand::array array;
            node.kind = TARN_JSON_ARRAY;
            return depth < TARN_JSON_MAX_DEPTH && !source.get_array().get(array) && read_array(array, node, depth);
        }
        case '{': {
            ondemand::object object;
            node.kind = TARN_JSON_OBJECT;
            return depth < TARN_JSON_MAX_DEPTH && !source.get_object().get(object) && read_object(object, node, depth);
        }
        case '"': {
            std::string_view text;
            if (read_plain(token.data() + 1, text) ? source.get_raw_json_string().error()
                                                   : source.get_string().get(text)) {
                return false;
            }
            node.kind = TARN_JSON_STRING;
            node.string = keep(text);
            node.count = static_cast<uint32_t>(text.size());
            return true;
        }
        case 't':
        case 'f':
            node.kind = TARN_JSON_BOOL;
            return !source.get_bool().get(node.boolean);
        case 'n': {
            bool is_null = false;
            return !source.is_null().get(is_null) && is_null;
        }
        default:
            while (!token.empty() && token.back() <= ' ') {
                token.remove_suffix(1);
            }
            node.kind = TARN_JSON_NUMBER;
            node.count = static_cast<uint32_t>(token.size());
            return !source.get_double().get(node.number);
        }
    }
};

TarnJsonOutcome build(TarnJsonDocument *document, ondemand::parser &parser, std::vector<TarnJson> &pending) {
    const TarnBuffer &text = document->text;
    ondemand::document source;
    std::string_view token;
    error_code indexing = parser.iterate(text.data, text.size, text.capacity).get(source);
    if (indexing == MEMALLOC) {
        throw std::bad_alloc();
    }
    if (indexing || source.raw_json_token().get(token)) {
        return TARN_JSON_NOT_STRICT;
    }
    pending.clear();
    TreeBuilder builder{&document->arena, pending};
    TarnJson *root = TARN_ARENA_NEW(&document->arena, TarnJson, 1);
    document->root = root;
    if (!builder.read(source, token, *root, 0) || !source.at_end()) {
        return TARN_JSON_NOT_STRICT;
    }
    return builder.may_repeat_keys ? TARN_JSON_MAY_REPEAT_KEYS : TARN_JSON_BUILT;
}

TarnJsonOutcome build(TarnJsonDocument *document) {
    // Commands and snapshots parse many small texts; a parser that has seen a large one would hold on to its memory.
    constexpr size_t small_text = size_t{64} << 10;
    if (document->text.size <= small_text) {
        thread_local ondemand::parser parser;
        thread_local std::vector<TarnJson> pending;
        return build(document, parser, pending);
    }
    ondemand::parser parser;
    std::vector<TarnJson> pending;
    return build(document, parser, pending);
}

} // namespace

TarnJsonOutcome tarn_json_build_tree(TarnJsonDocument *document) {
    try {
        return build(document);
    } catch (const std::bad_alloc &) {
        return TARN_JSON_OUT_OF_MEMORY;
    }
}
