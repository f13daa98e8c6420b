add_dependencies(test_package installable bobbing)
target_compile_definitions(test_package PRIVATE TARN_TOOLS_DIRECTORY="${tools}" TARN_CMAKE="${CMAKE_COMMAND}"
  TARN_BUILD_DIRECTORY="${PROJECT_BINARY_DIR}" TARN_COMPILER="${CMAKE_C_COMPILER}")
