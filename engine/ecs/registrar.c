#include "ecs/registrar.h"

static TarnRegistrar *current;

void tarn_registrar_set(TarnRegistrar *registrar) {
    current = registrar;
}

TarnRegistrar *tarn_registrar(void) {
    return current;
}
