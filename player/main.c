#include "runtime/game.h"

int main(int argc, char **argv) {
    return tarn_player_run(argc, argv);
}
