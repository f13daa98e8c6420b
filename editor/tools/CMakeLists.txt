tarn_module(tools USES shell)
include(viewport_passes/passes.cmake)
pkg_check_modules(SOUND_PREVIEW REQUIRED IMPORTED_TARGET openal sndfile)
target_link_libraries(tarn_tools PRIVATE PkgConfig::SOUND_PREVIEW)
