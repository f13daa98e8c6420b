# Makes OUT/tarn-VERSION-linux-x86_64.tar.gz from the build in BUILD.
set(name tarn-${VERSION}-linux-x86_64)
set(staging "${OUT}/package-staging")
file(REMOVE_RECURSE "${staging}")
set(ENV{TARN_PACKAGING} 1)
unset(ENV{DESTDIR})
execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_QUIET
  COMMAND "${CMAKE_COMMAND}" --install "${BUILD}" --prefix "${staging}/${name}")
execute_process(COMMAND_ERROR_IS_FATAL ANY WORKING_DIRECTORY "${staging}"
  COMMAND tar --sort=name --owner=0 --group=0 --numeric-owner -czf "${OUT}/${name}.tar.gz" ${name})
file(REMOVE_RECURSE "${staging}")
execute_process(COMMAND "${CMAKE_COMMAND}" -E echo "${OUT}/${name}.tar.gz")
