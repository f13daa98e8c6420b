find_package(Freetype REQUIRED)
find_package(harfbuzz REQUIRED)
target_link_libraries(tarn_render PRIVATE Freetype::Freetype harfbuzz::harfbuzz)

foreach(weight Regular Medium)
  string(TOLOWER ${weight} name)
  find_file(TARN_FONT_${weight} Roboto-${weight}.ttf REQUIRED
    PATHS ${CMAKE_PREFIX_PATH} ENV CONDA_PREFIX /usr/share
    PATH_SUFFIXES fonts fonts/TTF fonts/truetype/roboto/unhinted/RobotoTTF)
  tarn_embed(tarn_render tarn_font_${name}_file ${TARN_FONT_${weight}})
endforeach()
