find_package(simdjson REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
tarn_module(core LIBRARIES simdjson::simdjson PkgConfig::XXHASH)
