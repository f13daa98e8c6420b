# The folder of the environment that SDL comes from, which an export must do without.
get_filename_component(tools ${SDL3_DIR}/../../.. ABSOLUTE)
target_compile_definitions(test_export PRIVATE TARN_TOOLS_DIRECTORY="${tools}" TARN_NM="${CMAKE_NM}"
  TARN_READELF="${CMAKE_READELF}" TARN_EDITOR_ARCHIVE="$<TARGET_FILE:tarn_editor_archive>")
