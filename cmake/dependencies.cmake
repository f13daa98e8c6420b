# Tarn's own Makefile names the environment. A project that fetches Tarn, and has not got its libraries, gets one here.
if(NOT PROJECT_IS_TOP_LEVEL)
  find_package(Jolt QUIET GLOBAL)
  if(NOT Jolt_FOUND)
    set(TARN_ENVIRONMENT ${PROJECT_BINARY_DIR}/environment CACHE PATH "Where Tarn's libraries are, or are installed")
    execute_process(COMMAND scripts/create_environment.sh ${TARN_ENVIRONMENT} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMAND_ERROR_IS_FATAL ANY)
    list(PREPEND CMAKE_PREFIX_PATH ${TARN_ENVIRONMENT})
  endif()
endif()
