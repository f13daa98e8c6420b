cmake_minimum_required(VERSION 3.25)
project(Tarn VERSION 0.1.0 LANGUAGES C CXX)

option(TARN_BUILD_TESTS "Build the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(TARN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TARN_FUZZ "Build for libFuzzer, which needs Clang" OFF)
option(TARN_WARNINGS_AS_ERRORS "Fail on any compiler warning in the source" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Fused multiply-add would let the same scene give different state hashes in different builds.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-semantic-interposition)
if(TARN_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(TARN_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/dependencies.cmake)
find_package(PkgConfig REQUIRED)
find_package(SDL3 REQUIRED)

include(cmake/modules.cmake)
include(cmake/embed.cmake)

# A project that fetches Tarn builds only the parts that it links.
if(NOT PROJECT_IS_TOP_LEVEL)
  set(on_demand EXCLUDE_FROM_ALL)
endif()
foreach(folder engine editor player packaging)
  add_subdirectory(${folder} ${on_demand})
endforeach()

if(TARN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(art)
  add_subdirectory(examples)
  add_subdirectory(tests)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
