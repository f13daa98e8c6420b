#include "remote/verb.h"

int main(int argc, char **argv) {
    return tarn_command_line(argc, argv);
}
