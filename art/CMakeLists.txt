# tarn-art makes every model, picture and sound of the templates. kit/ holds its tools, and each other folder one game's art.
pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(tarn-art ${sources})
set_target_properties(tarn-art PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(tarn-art PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tarn-art PRIVATE tarn_core PkgConfig::SNDFILE)
target_compile_options(tarn-art PRIVATE ${TARN_WARNINGS})
