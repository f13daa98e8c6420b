# Compiles every file under templates/ into `tarn`, as the table tarn_template_files.

set(templates_folder ${PROJECT_SOURCE_DIR}/templates)
file(GLOB_RECURSE template_files CONFIGURE_DEPENDS RELATIVE ${templates_folder} ${templates_folder}/*)

set(declarations "")
set(rows "")
foreach(file ${template_files})
  string(MAKE_C_IDENTIFIER "template_file_${file}" symbol)
  tarn_embed(tarn_project ${symbol} ${templates_folder}/${file})
  string(APPEND declarations "extern const char ${symbol}[];\nextern const unsigned int ${symbol}_size;\n")
  string(APPEND rows "    {\"${file}\", ${symbol}, &${symbol}_size},\n")
endforeach()

file(CONFIGURE OUTPUT template_files.c @ONLY CONTENT [[
#include "project/template_content.h"

@declarations@
const TarnTemplateFile tarn_template_files[] = {
@rows@    {0},
};
]])
target_sources(tarn_project PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/template_files.c)
