add_executable(bobbing bobbing.c)
target_link_libraries(bobbing PRIVATE Tarn::engine)

add_executable(bobbing-editor bobbing.c)
target_link_libraries(bobbing-editor PRIVATE Tarn::editor)
target_compile_definitions(bobbing-editor PRIVATE WITH_EDITOR)

foreach(example bobbing bobbing-editor)
  target_compile_options(${example} PRIVATE ${TARN_WARNINGS})
endforeach()
