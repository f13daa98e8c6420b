find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(IMAGE_CODECS REQUIRED IMPORTED_TARGET libpng libturbojpeg libwebp)
# Draco's pkg-config file holds relative paths.
find_library(DRACO_LIBRARY draco REQUIRED)
find_path(DRACO_INCLUDE_DIRECTORY draco/compression/decode.h REQUIRED)

tarn_module(import USES command
  LIBRARIES assimp::assimp meshoptimizer::meshoptimizer PkgConfig::IMAGE_CODECS ${DRACO_LIBRARY})
target_include_directories(tarn_import SYSTEM PRIVATE ${DRACO_INCLUDE_DIRECTORY})
include(shader/shader.cmake)
