add_executable(tarn-player main.c)
target_link_libraries(tarn-player PRIVATE tarn_engine)
target_compile_options(tarn-player PRIVATE ${TARN_WARNINGS})
# An install or an export writes no more than this over the whole search path, in place. Having it there already guarantees the room.
set_target_properties(tarn-player PROPERTIES BUILD_RPATH "$ORIGIN/../lib/tarn")
