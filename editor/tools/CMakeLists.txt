tarn_module(tools USES shell)
include(viewport_passes/passes.cmake)
