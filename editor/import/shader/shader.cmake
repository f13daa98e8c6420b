pkg_check_modules(SHADERC REQUIRED IMPORTED_TARGET shaderc)
target_link_libraries(tarn_import PRIVATE PkgConfig::SHADERC)

# A custom shader is compiled into the renderer's own passes, so the editor holds their source. See shader_importer.c.
foreach(file surfaces.frag cutout.frag transparent.frag common.glsl frame.glsl surface.glsl material.glsl lighting.glsl
        lights.glsl reflectance.glsl shadow.glsl rect_light.glsl)
  string(MAKE_C_IDENTIFIER ${file} name)
  tarn_embed(tarn_import tarn_source_${name} ${PROJECT_SOURCE_DIR}/engine/render/shaders/${file})
endforeach()
