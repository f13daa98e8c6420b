# Compiles the public headers into `tarn`, as the table tarn_public_headers, for building a game's C module.

set(headers_folder ${PROJECT_SOURCE_DIR}/engine/include)
file(GLOB public_headers CONFIGURE_DEPENDS RELATIVE ${headers_folder} ${headers_folder}/tarn/*.h)

set(declarations "")
set(rows "")
foreach(file ${public_headers})
  string(MAKE_C_IDENTIFIER "public_header_${file}" symbol)
  tarn_embed(tarn_project ${symbol} ${headers_folder}/${file})
  string(APPEND declarations "extern const char ${symbol}[];\n")
  string(APPEND rows "    {\"${file}\", ${symbol}},\n")
endforeach()

file(CONFIGURE OUTPUT public_headers.c @ONLY CONTENT [[
#include "project/code/c_compiler.h"

@declarations@
const TarnPublicHeader tarn_public_headers[] = {
@rows@    {0},
};
]])
target_sources(tarn_project PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/public_headers.c)
