tarn_module(render USES scene)
include(text.cmake)
