cmake_minimum_required(VERSION 3.25)
project(Bobbing C)

if(TARN_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Tarn GIT_REPOSITORY ${TARN_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Tarn)
else()
  find_package(Tarn 0.1 REQUIRED)
endif()

add_executable(bobbing bobbing.c)
target_link_libraries(bobbing PRIVATE Tarn::engine)

add_executable(bobbing-editor EXCLUDE_FROM_ALL bobbing.c)
target_link_libraries(bobbing-editor PRIVATE Tarn::editor)
target_compile_definitions(bobbing-editor PRIVATE WITH_EDITOR)
