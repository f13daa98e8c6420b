// The FBX and OBJ importers: they give assimp its files from memory, and find the images that the result names.
#include "core/path.h"
#include "core/platform_isolate.h"
#include "import/convert/convert.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

#define LEAST_MEMORY ((uint64_t)512 << 20)
#define MEMORY_FOR_EACH_BYTE 256
#define LEAST_SECONDS 10
#define BYTES_IN_A_SECOND (1 << 20)

typedef struct Source {
    const char *name; // assimp chooses its reader by this
    TarnBytes bytes;
    TarnBuffer text;      // an OBJ as plain UTF-8
    TarnBuffer materials; // all of its material files in one, which is what any other name opens
} Source;

typedef struct MemoryFile {
    struct aiFile file;
    TarnBytes bytes;
    size_t position;
} MemoryFile;

static size_t read_memory(struct aiFile *file, char *destination, size_t size, size_t count) {
    MemoryFile *memory = (MemoryFile *)file;
    size_t available = size > 0 ? (memory->bytes.size - memory->position) / size : 0;
    count = count < available ? count : available;
    memcpy(destination, memory->bytes.data + memory->position, size * count);
    memory->position += size * count;
    return count;
}

static size_t tell_memory(struct aiFile *file) {
    return ((MemoryFile *)file)->position;
}

static size_t measure_memory(struct aiFile *file) {
    return ((MemoryFile *)file)->bytes.size;
}

static enum aiReturn seek_memory(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    MemoryFile *memory = (MemoryFile *)file;
    size_t base = origin == aiOrigin_CUR ? memory->position : 0;
    size_t position = origin == aiOrigin_END ? memory->bytes.size - offset : base + offset;
    if (position > memory->bytes.size) {
        return aiReturn_FAILURE;
    }
    memory->position = position;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_memory(struct aiFileIO *system, const char *name, const char *mode) {
    (void)mode;
    const Source *source = (const Source *)system->UserData;
    TarnBytes materials = {(const uint8_t *)source->materials.data, source->materials.size};
    TarnBytes bytes = tarn_text_equal(name, source->name) ? source->bytes : materials;
    if (bytes.size == 0) {
        return NULL;
    }
    MemoryFile *memory = TARN_NEW(MemoryFile);
    memory->file = (struct aiFile){
        .ReadProc = read_memory, .TellProc = tell_memory, .FileSizeProc = measure_memory, .SeekProc = seek_memory};
    memory->bytes = bytes;
    return &memory->file;
}

static void close_memory(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    tarn_free(file);
}

static bool convert(const void *context, TarnBuffer *output, TarnError *error) {
    const Source *source = context;
    struct aiFileIO system = {.OpenProc = open_memory, .CloseProc = close_memory, .UserData = (char *)source};
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const struct aiScene *scene = aiImportFileExWithProperties(source->name, aiProcess_Triangulate, &system, options);
    if (!scene || !scene->mRootNode) {
        return tarn_fail(error, "%s", aiGetErrorString());
    }
    if (scene->mNumMeshes == 0 && (source->text.size > 0 || scene->mRootNode->mNumChildren == 0)) {
        return tarn_fail(error, "there is no model in it");
    }
    tarn_convert_scene(scene, output);
    return true;
}

static bool exists(TarnImport *import, const char *path) {
    TarnBuffer contents = {0};
    bool found = tarn_import_try_file(import, path, &contents, NULL);
    tarn_buffer_free(&contents);
    return found;
}

// These formats often hold paths from the artist's own machine. Such a path is never followed: the file is looked
// for by its name, near the model.
static const char *find_nearby(TarnImport *import, const char *written) {
    static const char *const folders[] = {"", "textures/", "Textures/", "../textures/", "../Textures/"};
    char *path = tarn_arena_text(&import->arena, written);
    for (char *backslash = strchr(path, '\\'); backslash; backslash = strchr(backslash, '\\')) {
        *backslash = '/';
    }
    path = tarn_path_normalize(&import->arena, path);
    if (exists(import, path)) {
        return path;
    }
    const char *drive_end = strrchr(tarn_path_name(path), ':');
    const char *name = drive_end ? drive_end + 1 : tarn_path_name(path);
    const char *own_folder = tarn_path_name(tarn_path_directory(&import->arena, path));
    for (size_t index = 0; index <= TARN_COUNT(folders); index++) {
        const char *guess = index < TARN_COUNT(folders)
                                ? tarn_arena_format(&import->arena, "%s%s", folders[index], name)
                                : tarn_path_join(&import->arena, own_folder, name);
        guess = tarn_path_normalize(&import->arena, guess);
        if (exists(import, guess)) {
            return guess;
        }
    }
    return tarn_import_add_file(import, path, NULL) ? path : tarn_arena_format(&import->arena, "./%s", name);
}

// The files that have been looked for, and the glTF that they belong to.
typedef struct Reader {
    TarnGltf gltf;
    TarnMap places;
    TarnTextList paths;
} Reader;

static const char *find_image(TarnGltf *gltf, const char *written) {
    Reader *reader = (Reader *)gltf;
    const uint64_t *place = tarn_map_find(&reader->places, tarn_hash_text(written));
    if (place) {
        return reader->paths.items[*place];
    }
    const char *path = find_nearby(gltf->import, written);
    tarn_map_put(&reader->places, tarn_hash_text(written), reader->paths.count);
    tarn_array_push(&reader->paths, path);
    return path;
}

static void add_material_file(TarnImport *import, const char *path, Source *source) {
    TarnBuffer contents = {0};
    TarnError cause;
    if (tarn_import_read_file(import, path, &contents, &cause)) {
        tarn_text_decode(&contents);
        tarn_buffer_append(&source->materials, tarn_buffer_text(&contents), contents.size);
        tarn_buffer_append_text(&source->materials, "\n");
    } else {
        tarn_import_notice(import, "the model is drawn without its materials: %s", cause.message);
    }
    tarn_buffer_free(&contents);
}

// A line may name one file with spaces in its name, or several.
static void add_material_line(TarnImport *import, char *names, Source *source) {
    while (*names) {
        char *end = names + strlen(names);
        for (char *space = strchr(names, ' '); space && !*end; space = strchr(space + 1, ' ')) {
            bool ends_name =
                space - names > 4 && (memcmp(space - 4, ".mtl", 4) == 0 || memcmp(space - 4, ".MTL", 4) == 0);
            end = ends_name ? space : end;
        }
        const char *name = tarn_arena_copy(&import->arena, names, (size_t)(end - names));
        add_material_file(import, find_nearby(import, name), source);
        names = end + strspn(end, " ");
    }
}

static void gather_materials(TarnImport *import, Source *source) {
    static const char keyword[] = "mtllib";
    TarnMap seen = {0};
    for (const char *line = source->text.data; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        if (!tarn_text_starts_with(line, keyword)) {
            continue;
        }
        const char *start = line + strlen(keyword) + strspn(line + strlen(keyword), " \t");
        size_t length = strcspn(start, "\r\n");
        while (length > 0 && (start[length - 1] == ' ' || start[length - 1] == '\t')) {
            length--;
        }
        if (tarn_map_put(&seen, tarn_hash_bytes(start, length), 0)) {
            add_material_line(import, tarn_arena_copy(&import->arena, start, length), source);
        }
    }
    tarn_map_free(&seen);
}

static bool convert_isolated(TarnImport *import, bool is_obj, TarnBuffer *glb, TarnError *error) {
    Source source = {.name = is_obj ? "model.obj" : "model.fbx", .bytes = {import->bytes, import->size}};
    if (import->size == 0) {
        return tarn_fail(error, "the file is empty");
    }
    if (is_obj) {
        tarn_buffer_append(&source.text, import->bytes, import->size);
        tarn_text_decode(&source.text);
        tarn_buffer_append_text(&source.text, "\n");
        source.bytes = (TarnBytes){(const uint8_t *)source.text.data, source.text.size};
        gather_materials(import, &source);
    }
    TarnIsolatedJob job = {.run = convert,
                           .context = &source,
                           .memory = LEAST_MEMORY + (uint64_t)import->size * MEMORY_FOR_EACH_BYTE,
                           .seconds = LEAST_SECONDS + (uint32_t)(import->size / BYTES_IN_A_SECOND)};
    bool converted = tarn_run_isolated(&job, glb, error) ||
                     tarn_fail_within(error, "it cannot be read as %s", is_obj ? "OBJ" : "FBX");
    tarn_buffer_free(&source.text);
    tarn_buffer_free(&source.materials);
    return converted;
}

static bool cook_converted(TarnGltf *gltf) {
    const TarnJson *extras = tarn_json_member(gltf->root, "extras");
    float rotation[4] = {0, 0, 0, 1};
    tarn_gltf_floats(gltf, extras, "rotation", rotation, 4);
    return tarn_gltf_cook(gltf, tarn_gltf_float(gltf, extras, "unit", 1),
                          (TarnQuat){rotation[0], rotation[1], rotation[2], rotation[3]});
}

static bool run(TarnImport *import, bool is_obj, bool (*step)(TarnGltf *gltf), TarnError *error) {
    static const TarnGltfConversion conversion = {.find_file = find_image, .derive_image = tarn_derive_image};
    TarnBuffer glb = {0};
    Reader reader = {0};
    bool done = convert_isolated(import, is_obj, &glb, error) &&
                tarn_gltf_open(&reader.gltf, import, glb.data, glb.size, error);
    reader.gltf.conversion = &conversion;
    done = done && step(&reader.gltf);
    tarn_gltf_close(&reader.gltf);
    tarn_map_free(&reader.places);
    tarn_array_free(&reader.paths);
    tarn_buffer_free(&glb);
    return done;
}

static bool cook_fbx(TarnImport *import, TarnError *error) {
    return run(import, false, cook_converted, error);
}

static bool list_fbx_files(TarnImport *import, TarnError *error) {
    return run(import, false, tarn_gltf_list_files, error);
}

static bool cook_obj(TarnImport *import, TarnError *error) {
    return run(import, true, cook_converted, error);
}

static bool list_obj_files(TarnImport *import, TarnError *error) {
    return run(import, true, tarn_gltf_list_files, error);
}

static const TarnImporter fbx_importer = {
    .name = "fbx",
    .asset_type = "model",
    .extensions = (const char *const[]){".fbx", NULL},
    .version = TARN_MODEL_IMPORTER_VERSION,
    .settings = &tarn_model_settings_struct,
    .cook = cook_fbx,
    .list_files = list_fbx_files,
    .write_info = tarn_model_write_info,
};

static const TarnImporter obj_importer = {
    .name = "obj",
    .asset_type = "model",
    .extensions = (const char *const[]){".obj", NULL},
    .version = TARN_MODEL_IMPORTER_VERSION,
    .settings = &tarn_model_settings_struct,
    .cook = cook_obj,
    .list_files = list_obj_files,
    .write_info = tarn_model_write_info,
};

TARN_AT_LOAD(register_converted_importers) {
    tarn_importer_register(&fbx_importer);
    tarn_importer_register(&obj_importer);
}
