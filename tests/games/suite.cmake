add_dependencies(test_games tarn-art)
target_compile_definitions(test_games PRIVATE TARN_ART_PROGRAM="$<TARGET_FILE:tarn-art>")
