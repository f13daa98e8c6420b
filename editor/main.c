#include "core/platform_libraries.h"
#include "remote/verb.h"

int main(int argc, char **argv) {
    tarn_prefer_system_libraries_if_installed(argv);
    return tarn_command_line(argc, argv);
}
