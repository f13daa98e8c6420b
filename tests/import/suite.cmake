# The tests make their own input, with the encoders of the libraries that the importers decode with.
find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(TEST_ENCODERS REQUIRED IMPORTED_TARGET libpng libturbojpeg libwebp)
target_link_libraries(test_import PRIVATE
  assimp::assimp meshoptimizer::meshoptimizer PkgConfig::TEST_ENCODERS ${DRACO_LIBRARY})
target_include_directories(test_import SYSTEM PRIVATE ${DRACO_INCLUDE_DIRECTORY})
