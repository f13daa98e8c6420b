target_link_libraries(test_animation PRIVATE test_editor_support Tarn::editor)
add_dependencies(test_animation tarn-player)
