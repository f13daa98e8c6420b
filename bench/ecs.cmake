target_sources(bench_ecs PRIVATE ecs_peer.cpp)
# A glob, so that the build notices when scripts/install_peers.sh has brought it.
file(GLOB entt CONFIGURE_DEPENDS ${PROJECT_BINARY_DIR}/peers/entt/include/entt/entt.hpp)
if(entt)
  target_include_directories(bench_ecs SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/peers/entt/include)
  # Without NDEBUG it checks every call.
  set_source_files_properties(ecs_peer.cpp PROPERTIES COMPILE_DEFINITIONS "HAS_ENTT;NDEBUG")
endif()
