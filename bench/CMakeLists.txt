# Each file is one program, bench_NAME. `make bench` runs them all.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_custom_target(benchmarks)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  target_link_libraries(bench_${name} PRIVATE Tarn::editor)
  add_dependencies(benchmarks bench_${name})
  # What one needs beyond that, such as a peer to compare with.
  include(${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake OPTIONAL)
endforeach()
