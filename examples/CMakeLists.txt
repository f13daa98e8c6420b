add_executable(bobbing bobbing.c)
target_link_libraries(bobbing PRIVATE Tarn::engine)

add_executable(bobbing-editor bobbing.c)
target_link_libraries(bobbing-editor PRIVATE Tarn::editor)
target_compile_definitions(bobbing-editor PRIVATE WITH_EDITOR)

foreach(example bobbing bobbing-editor)
  target_compile_options(${example} PRIVATE ${TARN_WARNINGS})
endforeach()

# A project builds these itself. Here they get the warnings and the lint of all other code.
file(GLOB arena_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/templates/arena/code/*.c)
add_library(game_modules OBJECT collector/collector.c ${arena_sources})
target_include_directories(game_modules PRIVATE ${PROJECT_SOURCE_DIR}/engine/include)
target_compile_options(game_modules PRIVATE ${TARN_WARNINGS})
