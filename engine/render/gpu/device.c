#include "core/path.h"
#include "core/platform.h"
#include "core/platform_libraries.h"
#include "core/trace.h"
#include "render/gpu/gpu.h"

#include <SDL3/SDL.h>

enum {
    SUBMISSIONS_IN_FLIGHT = 6
};

static struct {
    SDL_GPUDevice *device;
    SDL_GPUCommandBuffer *commands;
    SDL_GPUCommandBuffer **current;
    bool software;
    bool started_video;
    bool closing;
    uint32_t users;
    char name[128];
    SDL_GPUFence *fences[SUBMISSIONS_IN_FLIGHT];
    uint32_t next_fence;
    void (*releasers[32])(void);
    uint32_t releaser_count;
} gpu;

static bool is_set(const char *variable) {
    const char *value = SDL_getenv_unsafe(variable);
    return value && *value && !tarn_text_equal(value, "0");
}

static bool exists(const char *path) {
    return tarn_file_info(path).kind != TARN_FILE_MISSING;
}

// An export has the environment's path erased from its program.
static const char *environment_of(TarnArena *arena, const char *directory) {
    TarnBuffer hint = {0};
    bool is_hinted = tarn_file_read(tarn_path_join(arena, directory, TARN_DRIVER_HINT_FILE), 4096, &hint, NULL);
    const char *environment = tarn_arena_text(arena, is_hinted ? tarn_buffer_text(&hint) : tarn_environment_prefix());
    tarn_buffer_free(&hint);
    return environment;
}

// Beside an installed program, or in the environment that it was built with.
static const char *find_beside(TarnArena *arena, const char *name) {
    const char *directory = tarn_path_directory(arena, tarn_program_path());
    const char *prefixes[] = {directory, tarn_path_directory(arena, directory), environment_of(arena, directory)};
    for (size_t i = 0; i < TARN_COUNT(prefixes); i++) {
        const char *path = tarn_path_join(arena, prefixes[i], name);
        if (exists(path)) {
            return path;
        }
    }
    return NULL;
}

static void log_quietly(void *unused, int category, SDL_LogPriority priority, const char *message) {
    (void)unused;
    (void)category;
    (void)priority;
    tarn_log(TARN_LOG_DEBUG, "SDL: %s", message);
}

static SDL_GPUDevice *create_device(bool validate) {
    SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetBooleanProperty(properties, SDL_PROP_GPU_DEVICE_CREATE_SHADERS_SPIRV_BOOLEAN, true);
    SDL_SetBooleanProperty(properties, SDL_PROP_GPU_DEVICE_CREATE_DEBUGMODE_BOOLEAN, validate);
    SDL_SetBooleanProperty(properties, SDL_PROP_GPU_DEVICE_CREATE_VERBOSE_BOOLEAN, false);
    SDL_SetBooleanProperty(properties, SDL_PROP_GPU_DEVICE_CREATE_FEATURE_CLIP_DISTANCE_BOOLEAN, false);
    SDL_GPUDevice *device = SDL_CreateGPUDeviceWithProperties(properties);
    SDL_DestroyProperties(properties);
    return device;
}

static SDL_GPUDevice *find_device(TarnArena *arena, bool validate) {
    const char *layers = validate ? find_beside(arena, "share/vulkan/explicit_layer.d") : NULL;
    if (layers) {
        SDL_setenv_unsafe("VK_ADD_LAYER_PATH", layers, 0);
    }
    SDL_GPUDevice *device = create_device(validate);
    if (device) {
        return device;
    }
    // The system may lack the loader as well as a driver.
    const char *loader = find_beside(arena, "lib/libvulkan.so.1");
    if (loader) {
        SDL_SetHintWithPriority(SDL_HINT_VULKAN_LIBRARY, loader, SDL_HINT_DEFAULT);
        device = create_device(validate);
    }
    const char *lavapipe = find_beside(arena, TARN_SOFTWARE_DRIVER);
    if (!device && lavapipe && !is_set("VK_DRIVER_FILES") && !is_set("VK_ICD_FILENAMES")) {
        SDL_setenv_unsafe("VK_DRIVER_FILES", lavapipe, 1);
        device = create_device(validate);
        SDL_unsetenv_unsafe("VK_DRIVER_FILES");
    }
    return device;
}

static void stop_video(void) {
    if (gpu.started_video) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        gpu.started_video = false;
    }
}

static bool start_video(TarnError *error) {
    bool headless = !SDL_WasInit(SDL_INIT_VIDEO);
    if (headless) {
        // Otherwise SDL takes over Ctrl+C, for a quit event that nobody reads.
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    }
    gpu.started_video = SDL_InitSubSystem(SDL_INIT_VIDEO);
    if (headless) {
        SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
        SDL_ResetHint(SDL_HINT_NO_SIGNAL_HANDLERS);
    }
    return gpu.started_video || tarn_fail(error, "cannot start SDL's video: %s", SDL_GetError());
}

bool tarn_gpu_open(TarnError *error) {
    gpu.closing = false;
    if (gpu.device) {
        return true;
    }
    if (!start_video(error)) {
        return false;
    }
    TarnArena arena = {0};
    // SDL reports each driver and extension that it passes over.
    SDL_LogOutputFunction output;
    void *output_data;
    SDL_GetLogOutputFunction(&output, &output_data);
    SDL_SetLogOutputFunction(log_quietly, NULL);
    bool validate = is_set("TARN_GPU_VALIDATION");
    gpu.device = find_device(&arena, validate);
    if (!gpu.device && validate) {
        gpu.device = find_device(&arena, false);
        if (gpu.device) {
            tarn_log(TARN_LOG_WARNING, "TARN_GPU_VALIDATION is set, but the Vulkan validation layer cannot be loaded");
        }
    }
    SDL_SetLogOutputFunction(output, output_data);
    tarn_arena_free(&arena);
    if (!gpu.device) {
        tarn_fail(error,
                  "no usable graphics device (%s). Install your graphics card's Vulkan driver; or, to draw on the CPU, "
                  "Mesa's lavapipe (on Debian and Ubuntu: apt install libvulkan1 mesa-vulkan-drivers)",
                  SDL_GetError());
        stop_video();
        return false;
    }
    SDL_PropertiesID properties = SDL_GetGPUDeviceProperties(gpu.device);
    SDL_strlcpy(gpu.name, SDL_GetStringProperty(properties, SDL_PROP_GPU_DEVICE_NAME_STRING, "GPU"), sizeof gpu.name);
    // Made now, since its first use may be inside a pass.
    tarn_gpu_white();
    gpu.software =
        tarn_text_contains_folded(gpu.name, "llvmpipe") || tarn_text_contains_folded(gpu.name, "swiftshader");
    if (gpu.software) {
        tarn_log(TARN_LOG_INFO, "No GPU in use: drawing on the CPU with %s, which is slow", gpu.name);
    } else {
        tarn_log(TARN_LOG_DEBUG, "Drawing with %s", gpu.name);
    }
    return true;
}

static void close_if_unused(void) {
    if (!gpu.device || !gpu.closing || gpu.users > 0) {
        return;
    }
    tarn_gpu_wait();
    for (uint32_t i = 0; i < gpu.releaser_count; i++) {
        gpu.releasers[i]();
    }
    for (int i = 0; i < SUBMISSIONS_IN_FLIGHT; i++) {
        if (gpu.fences[i]) {
            SDL_ReleaseGPUFence(gpu.device, gpu.fences[i]);
            gpu.fences[i] = NULL;
        }
    }
    SDL_DestroyGPUDevice(gpu.device);
    gpu.device = NULL;
    gpu.software = false;
    gpu.name[0] = 0;
    stop_video();
}

void tarn_gpu_close(void) {
    gpu.closing = true;
    close_if_unused();
}

void tarn_gpu_retain(void) {
    gpu.users++;
}

void tarn_gpu_release(void) {
    gpu.users--;
    close_if_unused();
}

void tarn_gpu_at_close(void (*release)(void)) {
    TARN_REQUIRE(gpu.releaser_count < TARN_COUNT(gpu.releasers));
    gpu.releasers[gpu.releaser_count++] = release;
}

SDL_GPUDevice *tarn_gpu_device(void) {
    return gpu.device;
}

bool tarn_gpu_is_software(void) {
    return gpu.software;
}

const char *tarn_gpu_name(void) {
    return gpu.name;
}

void tarn_gpu_wait(void) {
    if (gpu.device) {
        tarn_gpu_flush_uploads();
        SDL_WaitForGPUIdle(gpu.device);
    }
}

SDL_GPUCommandBuffer *tarn_gpu_begin(void) {
    TARN_REQUIRE(!gpu.commands);
    gpu.commands = SDL_AcquireGPUCommandBuffer(gpu.device);
    if (!gpu.commands) {
        tarn_panic("the graphics device has stopped working: %s", SDL_GetError());
    }
    tarn_gpu_flush_uploads();
    return gpu.commands;
}

void tarn_gpu_keep_current(SDL_GPUCommandBuffer **commands) {
    gpu.current = commands;
}

// SDL makes a submission of its own for each new texture.
SDL_GPUTexture *tarn_gpu_create_texture(const SDL_GPUTextureCreateInfo *info) {
    if (!gpu.commands) {
        return SDL_CreateGPUTexture(gpu.device, info);
    }
    TARN_REQUIRE(gpu.current);
    tarn_gpu_submit(gpu.commands, NULL);
    SDL_GPUTexture *texture = SDL_CreateGPUTexture(gpu.device, info);
    *gpu.current = tarn_gpu_begin();
    return texture;
}

SDL_GPUCommandBuffer *tarn_gpu_open_commands(void) {
    return gpu.commands;
}

SDL_GPURenderPass *tarn_gpu_begin_pass(SDL_GPUCommandBuffer *commands, const SDL_GPUColorTargetInfo *colors,
                                       uint32_t color_count, const SDL_GPUDepthStencilTargetInfo *depth) {
    tarn_gpu_flush_uploads();
    return SDL_BeginGPURenderPass(commands, colors, color_count, depth);
}

bool tarn_gpu_submit(SDL_GPUCommandBuffer *commands, TarnError *error) {
    tarn_gpu_flush_uploads();
    SDL_GPUFence **fence = &gpu.fences[gpu.next_fence];
    gpu.next_fence = (gpu.next_fence + 1) % SUBMISSIONS_IN_FLIGHT;
    if (*fence) {
        TarnSpan span = tarn_span_begin("gpu", "wait for the GPU");
        SDL_WaitForGPUFences(gpu.device, true, fence, 1);
        tarn_span_end(span);
        SDL_ReleaseGPUFence(gpu.device, *fence);
    }
    *fence = SDL_SubmitGPUCommandBufferAndAcquireFence(commands);
    gpu.commands = NULL;
    tarn_gpu_uploads_submitted();
    return *fence || tarn_fail(error, "the graphics device failed to draw: %s", SDL_GetError());
}
