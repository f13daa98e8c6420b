#include "render/debug_lines.h"
#include "runtime/game.h"

int main(int argc, char **argv) {
    tarn_debug_set_drawing(false);
    return tarn_player_run(argc, argv);
}
