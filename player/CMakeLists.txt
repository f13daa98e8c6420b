add_executable(tarn-player main.c)
target_link_libraries(tarn-player PRIVATE Tarn::engine)
target_compile_options(tarn-player PRIVATE ${TARN_WARNINGS})
