tarn_module(remote USES project)

file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${pages})
  string(MAKE_C_IDENTIFIER manual_${page} symbol)
  tarn_embed(tarn_remote ${symbol} ${PROJECT_SOURCE_DIR}/docs/${page})
  string(APPEND declarations "extern const unsigned char ${symbol}[];\n")
  string(APPEND entries "{\"${page}\", ${symbol}},\n")
endforeach()
file(CONFIGURE OUTPUT manual.c CONTENT
  "#include \"remote/manual.h\"\n${declarations}const TarnManualPage tarn_manual_pages[] = {\n${entries}{0}};\n")
target_sources(tarn_remote PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/manual.c)
