tarn_module(project USES import)
tarn_embed_table(tarn_project tarn_template_files ${PROJECT_SOURCE_DIR}/templates *)
include(export/notices.cmake)

cmake_path(GET TARN_GLSLC PARENT_PATH tools)
cmake_path(GET tools PARENT_PATH environment)
set_source_files_properties(export/linux.c PROPERTIES COMPILE_DEFINITIONS TARN_ENVIRONMENT_PREFIX="${environment}")
tarn_embed_table(tarn_project tarn_public_headers ${PROJECT_SOURCE_DIR}/engine/include *.h)
include(typescript/typescript.cmake)
