tarn_module(project USES import)
include(templates.cmake)
include(export/notices.cmake)

cmake_path(GET TARN_GLSLC PARENT_PATH tools)
cmake_path(GET tools PARENT_PATH environment)
set_source_files_properties(export/linux.c PROPERTIES COMPILE_DEFINITIONS TARN_ENVIRONMENT_PREFIX="${environment}")
include(code/headers.cmake)
include(typescript/typescript.cmake)
