# The shared libraries that outside programs link, and what `make install` puts where.

# tarn_shared_library(NAME OUTPUT_NAME)
function(tarn_shared_library name output)
  add_library(tarn_${name}_shared SHARED)
  foreach(module ${TARN_${name}_MODULES})
    # Only a program may have code that runs before its libraries do.
    target_sources(tarn_${name}_shared PRIVATE $<FILTER:$<TARGET_OBJECTS:${module}>,EXCLUDE,platform_processor>)
  endforeach()
  # For the libraries that the modules link.
  target_link_libraries(tarn_${name}_shared PRIVATE tarn_${name}_archive)
  set_target_properties(tarn_${name}_shared PROPERTIES OUTPUT_NAME ${output} SOVERSION 1 LINKER_LANGUAGE CXX
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib BUILD_RPATH "$ORIGIN;$ORIGIN/tarn")
  target_link_options(tarn_${name}_shared PRIVATE LINKER:--as-needed LINKER:--exclude-libs,ALL LINKER:-Bsymbolic-functions)
  target_include_directories(tarn_${name}_shared INTERFACE ${PROJECT_SOURCE_DIR}/engine/include)
  target_compile_options(tarn_${name}_shared INTERFACE -ffp-contract=off)
  target_link_libraries(tarn_${name}_shared INTERFACE m)
  if(NOT PROJECT_IS_TOP_LEVEL)
    add_library(Tarn::${name} ALIAS tarn_${name}_shared)
  endif()
endfunction()

tarn_shared_library(engine tarn)
tarn_shared_library(editor tarn-editor)
target_link_libraries(tarn_editor_shared PUBLIC tarn_engine_shared)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

add_executable(tarn-bundle bundle.c)
set_target_properties(tarn-bundle PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tarn-bundle PRIVATE tarn_editor_archive tarn_engine_archive)
target_compile_options(tarn-bundle PRIVATE ${TARN_WARNINGS})
add_custom_target(installable DEPENDS tarn tarn-player tarn-bundle tarn_engine_shared tarn_editor_shared)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(TarnConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(tarn.pc.in tarn.pc @ONLY)
configure_file(tarn-editor.pc.in tarn-editor.pc @ONLY)
file(GENERATE OUTPUT install.cmake INPUT install.cmake.in)

install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/install.cmake)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/include/tarn DESTINATION include)
install(FILES TarnConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/TarnConfigVersion.cmake DESTINATION lib/cmake/Tarn)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tarn.pc ${CMAKE_CURRENT_BINARY_DIR}/tarn-editor.pc DESTINATION lib/pkgconfig)
install(FILES tarn.desktop DESTINATION share/applications)
install(FILES tarn.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/tarn)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/tarn)

add_custom_target(tarn_package
  COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DOUT=${PROJECT_BINARY_DIR} -DVERSION=${PROJECT_VERSION}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/package.cmake
  DEPENDS installable USES_TERMINAL VERBATIM)
