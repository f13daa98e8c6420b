target_sources(bench_physics PRIVATE physics_peer.cpp)
set_property(TARGET bench_physics PROPERTY LINK_LIBRARIES Tarn::engine Jolt::Jolt)
