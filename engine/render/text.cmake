find_package(Freetype REQUIRED)
find_package(harfbuzz REQUIRED)
# The shared HarfBuzz would bring GLib and PCRE2 into every export.
find_library(TARN_STATIC_HARFBUZZ libharfbuzz.a)
find_library(TARN_GRAPHITE graphite2)
if(TARN_STATIC_HARFBUZZ AND TARN_GRAPHITE)
  target_link_libraries(tarn_render PRIVATE ${TARN_STATIC_HARFBUZZ} ${TARN_GRAPHITE})
  target_include_directories(tarn_render SYSTEM PRIVATE $<TARGET_PROPERTY:harfbuzz::harfbuzz,INTERFACE_INCLUDE_DIRECTORIES>)
else()
  target_link_libraries(tarn_render PRIVATE harfbuzz::harfbuzz)
endif()
target_link_libraries(tarn_render PRIVATE Freetype::Freetype)

foreach(weight Regular Medium)
  string(TOLOWER ${weight} name)
  find_file(TARN_FONT_${weight} Roboto-${weight}.ttf REQUIRED
    PATHS ${CMAKE_PREFIX_PATH} ENV CONDA_PREFIX /usr/share
    PATH_SUFFIXES fonts fonts/TTF fonts/truetype/roboto/unhinted/RobotoTTF)
  tarn_embed(tarn_render tarn_font_${name}_file ${TARN_FONT_${weight}})
endforeach()
