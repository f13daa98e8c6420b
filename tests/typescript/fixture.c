#include "fixture.h"

#include <stdlib.h>

void use_shared_compiler(void) {
    setenv("XDG_CACHE_HOME", test_program_path("../typescript_cache"), 1);
}

TarnEditor *typescript_editor(void) {
    use_shared_compiler();
    return test_editor("empty");
}
