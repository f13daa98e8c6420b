# Each folder is one program, test_FOLDER, made of all its sources. Folders named corpus* need the outside test data.
find_package(cmocka REQUIRED)

function(tarn_test_support name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} OBJECT ${sources})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${name} PUBLIC _GNU_SOURCE)
  target_compile_options(${name} PUBLIC -Wall)
  target_link_libraries(${name} PUBLIC cmocka::cmocka)
endfunction()

tarn_test_support(test_support support/*.c)
target_link_libraries(test_support PUBLIC tarn_runtime)
get_filename_component(tools ${cmocka_DIR}/../../.. ABSOLUTE)
target_compile_definitions(test_support PRIVATE TARN_SOURCE_DIRECTORY="${PROJECT_SOURCE_DIR}"
  TARN_TOOLS_DIRECTORY="${tools}")
tarn_test_support(test_editor_support support/editor/*.c)
target_link_libraries(test_editor_support PUBLIC tarn_tools)

file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(suite ${folders})
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.c ${suite}/*.cpp)
  if(NOT sources OR suite MATCHES "^(support|fuzz)$")
    continue()
  endif()
  # What ships is the optimised build, and the tests of it only run other programs.
  if(TARN_SANITIZE AND suite STREQUAL "package")
    continue()
  endif()
  add_executable(test_${suite} ${sources})
  set_target_properties(test_${suite} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_options(test_${suite} PRIVATE "LINKER:--export-dynamic-symbol=__*san_default_options")
  if(EXISTS ${PROJECT_SOURCE_DIR}/engine/${suite})
    target_link_libraries(test_${suite} PRIVATE test_support Tarn::engine)
  else()
    target_link_libraries(test_${suite} PRIVATE test_support test_editor_support Tarn::editor)
    add_dependencies(test_${suite} tarn)
  endif()
  # What one suite needs beyond that, such as an encoder to make its input with.
  include(${suite}/suite.cmake OPTIONAL)

  add_test(NAME ${suite} COMMAND test_${suite})
  # The Vulkan validation layer prints its findings and leaves the exit status alone.
  set_tests_properties(${suite} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77
    FAIL_REGULAR_EXPRESSION "VUID-;Validation Error;SYNC-HAZARD")
  if(suite MATCHES "^corpus")
    set_tests_properties(${suite} PROPERTIES LABELS corpus)
  endif()
endforeach()

add_subdirectory(fuzz EXCLUDE_FROM_ALL)
