# A module uses only modules listed before it.
tarn_library(editor command import project remote shell tools)
target_link_libraries(tarn_editor INTERFACE Tarn::engine)

add_executable(tarn main.c)
target_link_libraries(tarn PRIVATE Tarn::editor)
target_compile_options(tarn PRIVATE ${TARN_WARNINGS})
# An export copies the player from beside this program.
add_dependencies(tarn tarn-player)
