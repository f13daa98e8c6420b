# Every build knows both programs, so that the linter does. Only one with TARN_FUZZ can link the fuzzer.
file(GLOB targets CONFIGURE_DEPENDS *_targets.c)
add_executable(fuzzer fuzzer.c ${targets})
target_compile_definitions(fuzzer PRIVATE _GNU_SOURCE)
target_link_libraries(fuzzer PRIVATE tarn_command tarn_import tarn_project tarn_remote Tarn::engine)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

add_executable(fuzz_seeds seeds.c ../import/fixture.c ../import/sample_images.c ../import/sample_models.c
  ../import/draco_encoder.cpp)
find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
target_link_libraries(fuzz_seeds PRIVATE test_support test_editor_support Tarn::editor
  assimp::assimp meshoptimizer::meshoptimizer PkgConfig::TEST_ENCODERS ${DRACO_LIBRARY})
target_include_directories(fuzz_seeds SYSTEM PRIVATE ${DRACO_INCLUDE_DIRECTORY})
