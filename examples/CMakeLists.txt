add_executable(bobbing bobbing.c)
target_link_libraries(bobbing PRIVATE Tarn::engine)

add_executable(bobbing-editor bobbing.c)
target_link_libraries(bobbing-editor PRIVATE Tarn::editor)
target_compile_definitions(bobbing-editor PRIVATE WITH_EDITOR)

foreach(example bobbing bobbing-editor)
  target_compile_options(${example} PRIVATE ${TARN_WARNINGS})
endforeach()

# A project builds this one itself. Here it gets the warnings and the lint of all other code.
add_library(collector OBJECT collector/collector.c)
target_include_directories(collector PRIVATE ${PROJECT_SOURCE_DIR}/engine/include)
target_compile_options(collector PRIVATE ${TARN_WARNINGS})
