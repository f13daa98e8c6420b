# A module uses only modules listed before it.
tarn_library(editor command import project remote shell tools)
target_link_libraries(tarn_editor INTERFACE tarn_engine)

add_executable(tarn main.c)
target_link_libraries(tarn PRIVATE tarn_editor)
target_compile_options(tarn PRIVATE ${TARN_WARNINGS})
# An install writes this over the whole search path, in place. Having it there already guarantees the room.
set_target_properties(tarn PROPERTIES BUILD_RPATH "$ORIGIN/../lib/tarn")
# An export copies the player from beside this program.
add_dependencies(tarn tarn-player)
