find_program(TARN_GLSLC glslc REQUIRED)

# tarn_shader(TARGET NAME SOURCE [DEFINE...])
# Compiles GLSL to SPIR-V and embeds it, for TARN_SHADER(NAME) to refer to. It may include the renderer's own files.
function(tarn_shader target name source)
  cmake_path(ABSOLUTE_PATH source)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
  list(TRANSFORM ARGN PREPEND -D OUTPUT_VARIABLE defines)
  add_custom_command(OUTPUT ${output}
    COMMAND ${TARN_GLSLC} -O -Werror ${defines} -I ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../engine/render/shaders
            -MD -MF ${output}.d -o ${output} ${source}
    DEPENDS ${source} DEPFILE ${output}.d VERBATIM)
  tarn_embed(${target} tarn_spirv_${name} ${output})
endfunction()
