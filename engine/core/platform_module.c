#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "core/platform_module.h"

#include <dlfcn.h>
#include <string.h>

TarnSharedModule *tarn_shared_module_open(const char *path, TarnError *error) {
    static const char undefined[] = "undefined symbol: ";
    TarnSharedModule *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (module) {
        return module;
    }
    const char *cause = dlerror();
    const char *symbol = strstr(cause, undefined);
    if (symbol) {
        tarn_fail(error, "%s is used, and neither the game's code nor Tarn defines it", symbol + strlen(undefined));
    } else {
        tarn_fail(error, "%s", cause);
    }
    return NULL;
}

bool tarn_shared_module_holds(const TarnSharedModule *module, void (*function)(void)) {
    const void *address = NULL;
    memcpy((void *)&address, (const void *)&function, sizeof address);
    Dl_info place;
    void *holder = NULL;
    void *own = NULL;
    return dladdr1(address, &place, &holder, RTLD_DL_LINKMAP) &&
           dlinfo((void *)module, RTLD_DI_LINKMAP, (void *)&own) == 0 && holder == own;
}
