find_package(simdjson REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
tarn_module(core LIBRARIES simdjson::simdjson PkgConfig::XXHASH PkgConfig::ZSTD)

get_filename_component(environment ${SDL3_DIR}/../../.. ABSOLUTE)
set_source_files_properties(platform_libraries.c PROPERTIES COMPILE_DEFINITIONS TARN_ENVIRONMENT_PREFIX="${environment}")
