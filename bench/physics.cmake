target_sources(bench_physics PRIVATE physics_peer.cpp)
target_link_libraries(bench_physics PRIVATE Jolt::Jolt)
