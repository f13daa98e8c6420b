# Defines Tarn::engine, Tarn::editor, and the program Tarn::tarn.
if(TARGET Tarn::engine)
  return()
endif()
get_filename_component(tarn_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(Tarn::engine SHARED IMPORTED)
# Fused multiply-add would make a game's state hash depend on its compiler.
set_target_properties(Tarn::engine PROPERTIES
  IMPORTED_LOCATION "${tarn_prefix}/lib/libtarn.so.1"
  INTERFACE_INCLUDE_DIRECTORIES "${tarn_prefix}/include"
  INTERFACE_COMPILE_OPTIONS -ffp-contract=off
  INTERFACE_LINK_LIBRARIES m)

add_library(Tarn::editor SHARED IMPORTED)
set_target_properties(Tarn::editor PROPERTIES
  IMPORTED_LOCATION "${tarn_prefix}/lib/libtarn-editor.so.1"
  INTERFACE_LINK_LIBRARIES Tarn::engine)

add_executable(Tarn::tarn IMPORTED)
set_target_properties(Tarn::tarn PROPERTIES IMPORTED_LOCATION "${tarn_prefix}/bin/tarn")
unset(tarn_prefix)
