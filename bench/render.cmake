# It needs the engine alone, which keeps it easy to carry to a machine that has a GPU.
set_property(TARGET bench_render PROPERTY LINK_LIBRARIES Tarn::engine)
target_sources(bench_render PRIVATE harness/frames.c)
