# Modules, the libraries made of them, and the programs that link those.

set(TARN_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wundef -Wvla
    -Wno-format-truncation -Wno-overlength-strings
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${TARN_WARNINGS_AS_ERRORS}>:-Werror>)

# tarn_module(NAME [USES modules...] [LIBRARIES third-party...])
# Makes the target tarn_NAME from every source under the current folder. Its headers are included as "NAME/file.h",
# through a link that only its users have on their include path, so that a wrong include fails the build.
function(tarn_module name)
  cmake_parse_arguments(PARSE_ARGV 1 MODULE "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
  if(NOT sources)
    file(CONFIGURE OUTPUT empty.c CONTENT "typedef int tarn_no_sources;\n")
    set(sources ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
  endif()
  add_library(tarn_${name} OBJECT ${sources})

  set(include_root ${PROJECT_BINARY_DIR}/module_include/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${name} SYMBOLIC)
  target_include_directories(tarn_${name} PUBLIC ${include_root} ${PROJECT_SOURCE_DIR}/engine/include)

  list(TRANSFORM MODULE_USES PREPEND tarn_)
  target_link_libraries(tarn_${name} PUBLIC ${MODULE_USES} SDL3::SDL3 m PRIVATE ${MODULE_LIBRARIES})
  target_compile_options(tarn_${name} PRIVATE ${TARN_WARNINGS})
endfunction()

# tarn_library(NAME modules...)
# Adds the modules' folders and archives them as libtarn_NAME.a. Programs link Tarn::NAME, which takes the archive
# whole: components, systems and commands register themselves, so nothing else refers to them. For outside
# programs that name is a shared library: see packaging/.
function(tarn_library name)
  foreach(module ${ARGN})
    add_subdirectory(${module})
  endforeach()
  list(TRANSFORM ARGN PREPEND tarn_ OUTPUT_VARIABLE targets)
  add_library(tarn_${name}_archive STATIC)
  set_target_properties(tarn_${name}_archive PROPERTIES OUTPUT_NAME tarn_${name} LINKER_LANGUAGE CXX)
  target_link_libraries(tarn_${name}_archive PUBLIC ${targets})

  add_library(tarn_${name} INTERFACE)
  set(TARN_${name}_MODULES ${targets} CACHE INTERNAL "")
  if(PROJECT_IS_TOP_LEVEL)
    add_library(Tarn::${name} ALIAS tarn_${name})
  endif()
  target_link_libraries(tarn_${name} INTERFACE $<LINK_LIBRARY:WHOLE_ARCHIVE,tarn_${name}_archive>)
  target_link_options(tarn_${name} INTERFACE "LINKER:--export-dynamic-symbol=tarn_*" "LINKER:--as-needed"
    "LINKER:--gc-sections")
endfunction()
